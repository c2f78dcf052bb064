import { importFiles } from '@/collectors/runtime/import-files';
import { MISS_CAUSES } from '@/lib/core/cache/causes';
import { generateHistory } from '@/lib/demo/generate';
import { scratchFolder } from '../../support/scratch';
import { query } from '../../support/service';

const CAUSES = {
  idle: 'idle-expired',
  model: 'model-changed',
  effort: 'effort-changed',
  speed: 'speed-changed',
  upgrade: 'client-upgraded',
  tools: 'tools-changed',
  system: 'system-changed',
  gateway: 'not-cached',
  none: 'unexplained',
};

export async function importGenerated({ service, empty }, seed: number, people = 6) {
  await empty();
  const { homes, ledger } = generateHistory(scratchFolder(), { seed, now: Date.UTC(2027, 0, 2), days: 90, people });
  for (const { person, path } of homes) await importFiles([path], service, { person });
  return ledger;
}

export async function hideServerReasons({ rows }) {
  await rows('update harnessmeter.requests set miss_reason = null, missed_tokens = null');
  await rows('insert into harnessmeter.stale_sessions (session) select session from harnessmeter.sessions');
}

/** Each request that is a planted miss or was reported as one. Where several causes held, any of them is right. */
export async function judge({ service }, ledger, reasonsHidden: boolean) {
  const found = new Map((await service.missedRequests(query())).rows.map((row) => [row.request, row]));
  const planted = new Map(ledger.cacheMisses.map((miss) => [miss.request, miss]));
  return [...new Set([...planted.keys(), ...found.keys()])].map((request) => {
    const [miss, row] = [planted.get(request), found.get(request)];
    const told = !reasonsHidden && miss?.serverReason?.endsWith('_changed');
    if (told && miss.serverReason === 'messages_changed') return { truth: 'messages-changed', found: row?.cause };
    // A cause that left no trace in the files cannot be known, and naming one would be a guess.
    const right = !miss
      ? []
      : miss.shown || told
        ? [miss.cause, ...miss.alsoTrue].map((cause) => CAUSES[cause])
        : ['unexplained'];
    return { truth: right.includes(row?.cause) ? row.cause : right[0], found: row?.cause, miss, row };
  });
}

export function scores(verdicts) {
  const count = (holds) => verdicts.filter(holds).length;
  return MISS_CAUSES.map((cause) => {
    const right = count(({ truth, found }) => truth === cause && found === cause);
    const [planted, found] = [count(({ truth }) => truth === cause), count((verdict) => verdict.found === cause)];
    return { cause, planted, found, right, precision: right / found, recall: right / planted };
  });
}
