// What the same answers cost without rollups and derived rows.
import { storedTables } from '@/db/catalogue';
import { SLOT_MS } from '@/lib/core/calendar';
import { refreshDerived } from '@/lib/rollups/derived';
import { refreshRollups } from '@/lib/rollups/refresh';
import type { Site } from './site';

const PLACE = `(at / ${SLOT_MS})::int as slot, session, thread, branch, model`;

/** Each event as a slot of its own, so that a read's statements become the plain sums over the events. */
const EVENTS_AS: Record<string, string> = {
  usage_slots: `select ${PLACE}, purpose, at as first_at, at as last_at, input, cache_write_1h, output, reasoning,
    case when cache_read is null then input else 0 end as cache_unknown_input,
    coalesce(cache_read, 0) as cache_read, coalesce(cache_write, 0) as cache_write,
    coalesce(cost_nano_usd, 0) as cost_nano_usd, coalesce(list_nano_usd, 0) as list_nano_usd,
    coalesce(saved_nano_usd, 0) as saved_nano_usd, 1 as requests, (cost_nano_usd is null)::int as unpriced,
    (list_nano_usd is null)::int as unlisted, (cache_read is null)::int as cache_unknown, (not final)::int as lower_bound,
    case when purpose = 'turn' then prompt else 0 end as peak_prompt from harnessmeter.requests`,
  tool_slots: `select ${PLACE}, tool, outcome, 1 as calls from harnessmeter.tool_calls`,
};

export async function withoutRollups(site: Site, work: () => Promise<void>): Promise<void> {
  for (const [name, events] of Object.entries(EVENTS_AS)) {
    await site.run(`alter table harnessmeter.${name} rename to kept_${name}`);
    await site.run(`create view harnessmeter.${name} as ${events}`);
  }
  await work();
  for (const name of Object.keys(EVENTS_AS)) {
    await site.run(`drop view harnessmeter.${name}`);
    await site.run(`alter table harnessmeter.kept_${name} rename to ${name}`);
  }
}

/** These hold revisions, or the time at which they were written. */
const NOT_COMPARED = ['derivations', 'session_revisions', 'stale_sessions', 'alerts'];

async function checksums(site: Site, chosen: string): Promise<Map<string, string>> {
  const sums = new Map<string, string>();
  for (const { name, columns } of await storedTables(site.db)) {
    if (!columns.includes('session') || columns.includes('claim') || NOT_COMPARED.includes(name)) continue;
    const [{ sum }] = await site.run<{ sum: string }>(
      `select sum(hashtext(t::text))::text from harnessmeter.${name} t where ${chosen}`,
    );
    sums.set(name, sum);
  }
  return sums;
}

/**
 * Has the product work out every nth session again from its events, and checks that it stores the same rows. Returns
 * the milliseconds of each derivation.
 */
export async function deriveAgain(site: Site, nth: number): Promise<Map<string, number>> {
  const chosen = `session in (select session from harnessmeter.sessions where hashtext(session) % ${nth} = 0)`;
  const before = await checksums(site, chosen);
  await site.run(
    `insert into harnessmeter.stale_sessions (session) select session from harnessmeter.sessions where ${chosen}`,
  );
  await refreshRollups(site.db);
  const times = new Map<string, number>();
  for (const derivation of site.derivations) {
    const start = performance.now();
    await refreshDerived(site.db, derivation);
    times.set(derivation.name, performance.now() - start);
  }
  const changed = [...(await checksums(site, chosen))].filter(([name, sum]) => before.get(name) !== sum);
  if (changed.length > 0) throw new Error(`Deriving again changed ${changed.map(([name]) => name).join(', ')}.`);
  for (const name of before.keys()) await site.run(`vacuum (analyze) harnessmeter.${name}`);
  return times;
}
