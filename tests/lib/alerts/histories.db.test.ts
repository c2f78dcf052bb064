import { expect, test } from 'vitest';
import { componentPath } from '@/lib/core/components/names';
import { generateHistory } from '@/lib/demo/generate';
import { scratchFolder } from '../../support/scratch';
import { query, testService } from '../../support/service';
import { CHANNEL } from './support';

const { service, load, empty, rows } = await testService();
const INCIDENTS = ['spawn-storm', 'spawn-limit', 'message-queue-cap', 'message-backlog', 'tool-loop', 'cache-collapse'];

async function incidentsIn(folders: string[]) {
  await empty();
  await load(...folders);
  return (await service.alerts(query(), { kinds: INCIDENTS })).rows;
}

function generated(days: number, incidents: boolean) {
  const options = {
    seed: Number(process.env.TEST_SEED ?? 7),
    now: Date.UTC(2026, 11, 20),
    days,
    people: 3,
    incidents,
  };
  const { homes, ledger } = generateHistory(scratchFolder(), options);
  return { folders: homes.map(({ path }) => path), ledger };
}

test('an ordinary week raises no incident', async () => {
  expect(await incidentsIn(generated(7, false).folders)).toEqual([]);
  expect((await service.sessions(query())).total).toBeGreaterThan(15);
});

test('each planted incident raises its alert, and nothing else does', async () => {
  const { folders, ledger } = generated(60, true);
  const kinds = {
    storm: 'spawn-storm',
    'spawn-limit': 'spawn-limit',
    'queue-cap': 'message-queue-cap',
    backlog: 'message-backlog',
    'tool-loop': 'tool-loop',
    gateway: 'cache-collapse',
  };
  const planted = ledger.planted.sessions.flatMap(({ kind, session }) =>
    kind in kinds ? [`${kinds[kind]} ${session}`] : [],
  );
  expect(new Set(planted.map((each) => each.split(' ')[0])).size).toBe(6);
  expect((await incidentsIn(folders)).map(({ kind, session }) => `${kind} ${session}`).sort()).toEqual(planted.sort());
});

test('components that may be deleted fire until somebody decides, and imported ones notify nobody', async () => {
  await service.addChannel(CHANNEL);
  await service.watchAlerts(Date.now());
  const flagged = (await service.verdicts()).rows.filter((row) => row.verdict === 'may-delete' && row.needsDecision);
  const firing = async () => (await service.alerts(query(), { kinds: ['may-delete'], state: 'firing' })).rows;
  expect(flagged.length).toBeGreaterThan(0);
  expect((await firing()).map(({ path }) => path).sort()).toEqual(flagged.map(componentPath).sort());
  expect(await rows('select key from harnessmeter.notices')).toEqual([]);

  const [{ kind, name }] = flagged;
  await service.decide({ kind, name, action: 'keep', note: 'Needed at every release' });
  expect((await firing()).map(({ path }) => path)).not.toContain(componentPath({ kind, name }));
});
