'use client';

import type { ReactNode } from 'react';
import { ALERT_KINDS, alertKindLabel, SCOPE_NAMES } from '@/lib/core/alerts/kinds';
import type { Write } from '../../_components/ui/use-write';
import { WriteForm } from '../../_components/ui/write-form';
import { DIMENSION_LABELS } from '../../_lib/labels';
import { SILENCE_LENGTHS } from '../silence-lengths';

function writeOf(data: FormData): Write {
  const { minutes, comment, ...given } = Object.fromEntries(data);
  const matchers = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== ''));
  return { method: 'POST', route: 'silences', body: { matchers, minutes: Number(minutes), comment } };
}

export function SilenceForm(): ReactNode {
  return (
    <WriteForm label="New silence" submit="Start silence" writeOf={writeOf}>
      <fieldset aria-label="What it mutes">
        <label>
          Kind
          <select name="kind">
            <option value="">Any</option>
            {ALERT_KINDS.map((kind) => (
              <option key={kind} value={kind}>
                {alertKindLabel(kind)}
              </option>
            ))}
          </select>
        </label>
        {SCOPE_NAMES.map((name) => (
          <label key={name}>
            {DIMENSION_LABELS[name]}
            <input name={name} list={`known-${name}`} placeholder="Any" autoComplete="off" />
          </label>
        ))}
      </fieldset>
      <fieldset aria-label="How long, and why">
        <label>
          For
          <select name="minutes">
            {SILENCE_LENGTHS.map(([minutes, length]) => (
              <option key={minutes} value={minutes}>
                {length}
              </option>
            ))}
          </select>
        </label>
        <label data-wide>
          Reason (optional)
          <input name="comment" maxLength={256} autoComplete="off" />
        </label>
      </fieldset>
    </WriteForm>
  );
}
