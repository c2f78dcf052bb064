import { type SQL, sql } from 'drizzle-orm';
import { arrayOf } from '@/db/bulk';
import { componentSessions, componentUses, frozenSessions, hookRuns, listings, loads } from '@/db/schema';
import type { SessionEvidence } from '@/lib/core/answers';
import { familyOf } from '@/lib/core/components/names';

/** Their events are gone, but their digests list the same. */
function frozenWith(part: SQL, fields: SQL, matches: SQL): SQL {
  return sql`select session from ${componentSessions}, json_to_recordset(digest::json -> ${part}) each (${fields})
    where session in (select session from ${frozenSessions}) and ${matches}`;
}

/** Selects the sessions that used a component or, with `loaded`, had it on offer too. */
export function sessionsWithComponent({ kind, name, loaded }: NonNullable<SessionEvidence['component']>): SQL {
  const kinds = familyOf(kind) === 'skill' ? ['skill', 'command'] : [kind];
  const matches =
    kind === 'plugin' ? sql`starts_with(name, ${`${name}:`})` : sql`kind = any(${arrayOf(kinds)}) and name = ${name}`;
  const used = sql`select session from ${componentUses} where ${matches}
    union ${frozenWith(sql`'uses'`, sql`kind text, name text`, matches)}`;
  if (kind === 'hook') {
    const ran = sql`split_part(firing, ':', 1) || ':' || script = ${name}`;
    return sql`${used} union select session from ${hookRuns} where ${ran}
      union ${frozenWith(sql`'hooks'`, sql`firing text, script text`, ran)}`;
  }
  if (!loaded) return used;
  const listed = sql`select id from ${listings}, jsonb_to_recordset(components) each (kind text, name text) where ${matches}`;
  return sql`${used} union select session from ${loads} where listing in (${listed})`;
}
