import type { ReactNode } from 'react';
import { SCOPE_NAMES } from '@/lib/core/alerts/kinds';
import { HIDDEN } from '@/lib/core/query';
import { sharedReader } from '@/lib/core/reader';

const MOST_NAMES = 200;

/** Suggestions for inputs whose `list` is `known-` and a scope's name, such as `known-team`. */
export function KnownNames(): Promise<ReactNode> {
  return Promise.all(
    SCOPE_NAMES.map(async (name) => {
      const { rows } = await sharedReader().usage({ tz: 'UTC', filters: {} }, [name], { limit: MOST_NAMES });
      return (
        <datalist key={name} id={`known-${name}`}>
          {rows.map(({ [name]: value }) => value && value !== HIDDEN && <option key={value} value={value} />)}
        </datalist>
      );
    }),
  );
}
