// Multiplies what is stored, events and derived rows alike, into what the product would store for a larger history.
import { insertRows } from '@/db/bulk';
import { storedTables } from '@/db/catalogue';
import { componentSessions } from '@/db/schema';
import type { SessionDigest } from '@/lib/components/evidence/session-digest';
import { SLOT_MS } from '@/lib/core/calendar';
import type { Site } from './site';

export interface Copy {
  /** Goes before every event's id, and after every session's. */
  tag: string;
  slotsEarlier: number;
  /** Whether it is the work of further people. */
  newPeople: boolean;
}

const TIMES = /^(at|(first|last|started|ended|ends|read|modified)_at|reported_since)$/;
const DIGEST_TIMES = ['startedAt', 'firstAt', 'lastAt'];

function copied(table: string, column: string): string {
  const own = `base."${column}"`;
  if (['id', 'request'].includes(column) || (table === 'source_files' && column === 'path')) return `tag || ${own}`;
  if (['session', 'to_session'].includes(column) || (table === 'sessions' && column === 'team')) return `${own} || tag`;
  if (table === 'alerts' && column === 'subject') return `${own} || tag`;
  if (column === 'anchors') return `to_jsonb(array(select tag || jsonb_array_elements_text(${own})))`;
  if (column === 'person') return `${own} || person_tag`;
  if (column === 'slot') return `${own} - earlier`;
  return TIMES.test(column) ? `${own} - earlier::bigint * ${SLOT_MS}` : own;
}

async function copyTable(site: Site, name: string, columns: string[], copies: Copy[]): Promise<void> {
  const values = copies.map(
    ({ tag, slotsEarlier, newPeople }) => `('${tag}', ${slotsEarlier}, '${newPeople ? tag : ''}')`,
  );
  const ofSessions = columns.includes('session') ? 'where session is not null' : '';
  // `offset 0` keeps each copy's rows together, as they would have arrived.
  await site.run(`with base as materialized (select * from harnessmeter.${name} ${ofSessions})
    insert into harnessmeter.${name} ("${columns.join('", "')}")
    select made.* from (values ${values.join()}) copy (tag, earlier, person_tag),
      lateral (select ${columns.map((column) => copied(name, column)).join()} from base offset 0) made`);
  await site.run(`vacuum (analyze) harnessmeter.${name}`);
  await site.database.upkeep();
}

async function copyDigests({ db, run }: Site, copies: Copy[]): Promise<void> {
  const base = await db.select().from(componentSessions);
  for (const { tag, slotsEarlier, newPeople } of copies) {
    const rows = base.map((row) => {
      const digest: SessionDigest = JSON.parse(row.digest, (key, value) =>
        DIGEST_TIMES.includes(key) ? value - slotsEarlier * SLOT_MS : value,
      );
      digest.session += tag;
      if (newPeople) digest.person += tag;
      return { session: digest.session, digest: JSON.stringify(digest) };
    });
    await db.execute(insertRows(componentSessions, rows));
  }
  await run('vacuum (analyze) harnessmeter.component_sessions');
}

/** The derivations must have caught up. They are left caught up. */
export async function addCopies(site: Site, copies: Copy[]): Promise<void> {
  if (copies.length === 0) return;
  const tables = (await storedTables(site.db)).filter(
    ({ name, columns }) =>
      name === 'source_files' ||
      (columns.includes('session') && !['derivations', 'stale_sessions', 'component_sessions'].includes(name)),
  );
  const copyRest = async () => {
    for (let table = tables.pop(); table; table = tables.pop())
      await copyTable(site, table.name, table.columns, copies);
  };
  await Promise.all(Array.from({ length: site.database.kind === 'embedded' ? 1 : 2 }, copyRest));
  await copyDigests(site, copies);
  // One revision for all, so that the server reads every digest again.
  await site.run('update harnessmeter.rollup_state set revision = revision + 1');
  await site.run(
    'update harnessmeter.session_revisions set revision = (select revision from harnessmeter.rollup_state)',
  );
  await site.run(`update harnessmeter.derivations
    set (revision, session) = (select max(revision), max(session) from harnessmeter.session_revisions)`);
  await site.run('vacuum (analyze) harnessmeter.session_revisions');
}
