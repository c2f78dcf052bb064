// A check that cannot fail proves nothing. So this does lose data, behind the product's back, and each check must say so.
import { sql } from 'drizzle-orm';
import type { Scenario } from './run';
import { Sender } from './sender';
import { Site } from './site';
import { checkLevels } from './soak/levels';
import { Tally } from './tally';
import { checkLedger, readAnalyses } from './truth';

const loseOne = (table: string, which: string) => `
  with lost as (delete from harnessmeter.${table} where ctid = (select min(ctid) from harnessmeter.${table} where ${which}) returning session)
  insert into harnessmeter.stale_sessions (session) select session from lost`;

export const sabotage: Scenario = async ({ seed, history, tally }) => {
  async function mustNotice(loss: string, check: (inner: Tally) => unknown) {
    const inner = new Tally(loss);
    await check(inner);
    tally.faults += 1;
    tally.check(inner.failures.length > 0, `no check noticed ${loss}`);
  }

  const site = await Site.holding(undefined, history);
  const after = async (statement: string, check: () => Promise<unknown>) => {
    await site.inDatabase((db) => db.execute(sql.raw(statement)));
    await site.serving(check);
  };
  const sender = new Sender(site, seed);
  const analyses = await site.serving(async () => {
    await sender.send(sender.make('otlp'));
    await sender.check(tally);
    await checkLedger(tally, site, history.ledger);
    return readAnalyses(site);
  });

  await after('delete from harnessmeter.component_sessions', () =>
    mustNotice('lost derived rows', async (inner) => inner.same('', await readAnalyses(site), analyses)),
  );
  await after(loseOne('requests', "session like 'live-%'"), () =>
    mustNotice('a lost live request', (inner) => sender.check(inner)),
  );
  await after(loseOne('tool_calls', 'true'), () =>
    mustNotice('a lost tool call', (inner) => checkLedger(inner, site, history.ledger)),
  );

  const steady = { retained: 1e8, memory: [1e8], log: [1e8], tables: { requests: { rows: 10, bytes: 1e7 } } };
  const growth = { retained: 1.1e8, memory: [1.2e8], log: [1.3e8], tables: { requests: { rows: 11, bytes: 2e7 } } };
  checkLevels(tally, 'new work', [steady, steady, steady]);
  for (const [what, grown] of Object.entries(growth)) {
    await mustNotice(`growing ${what}`, (inner) =>
      checkLevels(inner, 'new work', [steady, steady, { ...steady, [what]: grown }]),
    );
  }
  tally.notes = ['each loss is made on purpose, and must be noticed'];
};
