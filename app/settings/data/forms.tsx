'use client';

import type { ReactNode } from 'react';
import type { ErasurePreview, RetentionPreview } from '@/lib/core/answers';
import { describeErasure, describeExpiry } from '@/lib/core/care/removal-texts';
import { LEAST_RETENTION_DAYS, MOST_RETENTION_DAYS } from '@/lib/core/limits';
import { Notice } from '../../_components/ui/message';
import type { Write } from '../../_components/ui/use-write';
import { WriteButton, WriteForm } from '../../_components/ui/write-form';
import styles from './data.module.css';

const FOR_GOOD = 'This cannot be undone. Go ahead?';

const previewOf =
  (route: string) =>
  (data: FormData): Write => ({
    method: 'GET',
    route: `${route}/preview?${new URLSearchParams([...data] as string[][])}`,
  });

function Preview({ text, write, children }: { text: string; write: Write; children: ReactNode }): ReactNode {
  return (
    <div className={styles.preview} role="status">
      <Notice>{text}</Notice>
      <WriteButton write={write} confirm={FOR_GOOD}>
        {children}
      </WriteButton>
    </div>
  );
}

export function RetentionForm({ days }: { days: number | null }): ReactNode {
  const preview = (going: RetentionPreview): ReactNode => (
    <Preview text={describeExpiry(going)} write={{ method: 'PUT', route: 'retention', body: { days: going.days } }}>
      Keep only {going.days} days
    </Preview>
  );
  const turnOff = days !== null && (
    <WriteButton write={{ method: 'PUT', route: 'retention', body: { days: null } }}>Turn off</WriteButton>
  );
  return (
    <WriteForm
      label="Set retention"
      submit="Show what would go"
      writeOf={previewOf('retention')}
      renderAnswer={preview}
      actions={turnOff}
    >
      <fieldset aria-label="How long">
        <label>
          Days to keep
          <input
            name="days"
            type="number"
            min={LEAST_RETENTION_DAYS}
            max={MOST_RETENTION_DAYS}
            defaultValue={days ?? 365}
            required
          />
        </label>
      </fieldset>
    </WriteForm>
  );
}

function PersonField({ list }: { list?: string }): ReactNode {
  return (
    <fieldset aria-label="Who">
      <label data-wide>
        Name in the data, or address
        <input name="person" list={list} autoComplete="off" required />
      </label>
    </fieldset>
  );
}

export function ErasureForm({ people }: { people: string[] }): ReactNode {
  const preview = (going: ErasurePreview): ReactNode => (
    <Preview
      text={describeErasure(going)}
      write={{ method: 'POST', route: 'erasures', body: { person: going.names[0] } }}
    >
      Erase {going.names[0]}
    </Preview>
  );
  return (
    <WriteForm
      label="Choose whom to erase"
      submit="Show what would go"
      writeOf={previewOf('erasures')}
      renderAnswer={preview}
    >
      <PersonField list="people" />
      <datalist id="people">
        {people.map((person) => (
          <option key={person} value={person} />
        ))}
      </datalist>
    </WriteForm>
  );
}

export function ReadmissionForm(): ReactNode {
  const writeOf = (data: FormData): Write => ({
    method: 'POST',
    route: 'readmissions',
    body: Object.fromEntries(data),
  });
  const done = (): ReactNode => <span role="status">Their later work is metered again.</span>;
  return (
    <WriteForm label="Meter somebody again" submit="Meter their later work" writeOf={writeOf} renderAnswer={done}>
      <PersonField />
    </WriteForm>
  );
}
