'use client';

import type { ReactNode } from 'react';
import type { ComponentName } from '@/lib/core/answers';
import { MOST_NOTE_CHARS } from '@/lib/core/components/verdicts';
import { MOST_NAME_CHARS } from '@/lib/core/limits';
import type { Write } from '../../_components/ui/use-write';
import { WriteButton, WriteForm } from '../../_components/ui/write-form';

const SNOOZES = [7, 30, 90];

interface Props extends ComponentName {
  decided: boolean;
  /** Nobody is signed in, so the server does not know who decides. */
  asksName: boolean;
}

export function DecisionForm({ kind, name, decided, asksName }: Props): ReactNode {
  const decide = (more: object): Write => ({ method: 'POST', route: 'decisions', body: { kind, name, ...more } });
  function writeOf(data: FormData): Write {
    const text = (field: string): string | undefined => `${data.get(field) ?? ''}`.trim() || undefined;
    const [action, days] = `${data.get('action')}`.split(' ');
    return decide({ action, days: days ? Number(days) : undefined, note: text('note'), by: text('by') });
  }
  const withdraw = decided && <WriteButton write={decide({ action: 'reopen' })}>Withdraw the last</WriteButton>;
  return (
    <WriteForm label="Record a decision" submit="Record" writeOf={writeOf} actions={withdraw}>
      <fieldset>
        <label>
          Decision
          <select name="action" required defaultValue="">
            <option value="" disabled>
              Choose…
            </option>
            <option value="keep">Keep</option>
            {SNOOZES.map((days) => (
              <option key={days} value={`snooze ${days}`}>
                Snooze for {days} days
              </option>
            ))}
            <option value="retire">Retire</option>
          </select>
        </label>
        <label data-wide>
          Note
          <input name="note" maxLength={MOST_NOTE_CHARS} autoComplete="off" />
        </label>
        {asksName && (
          <label>
            Your name
            <input name="by" maxLength={MOST_NAME_CHARS} autoComplete="nickname" />
          </label>
        )}
      </fieldset>
    </WriteForm>
  );
}
