import type { ReactNode } from 'react';
import { SCOPE_NAMES } from '@/lib/core/alerts/kinds';
import { dayAt } from '@/lib/core/calendar';
import { HIDDEN } from '@/lib/core/query';
import { sharedReader } from '@/lib/core/reader';
import { PRESETS } from '../_lib/periods';
import { loadStatus } from '../_lib/status';

const MOST_NAMES = 200;

/** The names in the last 30 days of data, as suggestions for inputs whose `list` is `known-` and a scope's name, such as `known-team`. */
export async function KnownNames(): Promise<ReactNode> {
  const { lastAt } = await loadStatus();
  const lately = { tz: 'UTC', filters: {}, ...PRESETS['30d'].period?.(dayAt(lastAt ?? Date.now(), 'UTC')) };
  return Promise.all(
    SCOPE_NAMES.map(async (name) => {
      const { rows } = await sharedReader().usage(lately, [name], { limit: MOST_NAMES });
      return (
        <datalist key={name} id={`known-${name}`}>
          {rows.map(({ [name]: value }) => value && value !== HIDDEN && <option key={value} value={value} />)}
        </datalist>
      );
    }),
  );
}
