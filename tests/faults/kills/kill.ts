import fs from 'node:fs';
import path from 'node:path';
import { Random } from '@/lib/demo/random';
import type { Run, Scenario } from '../run';
import { preload, type Site } from '../site';

/** Where a piece of work starts from. Each kill gets a copy of the site. */
export interface Scene {
  site: Site;
  /** Does the work, which may be killed. `wasDone` says that a server died only after it had answered everything. */
  play(copy: Site): Promise<{ signal: string | null; wasDone?: boolean; check(): Promise<unknown> }>;
}

export interface Work {
  /** On each database, in the full run. */
  kills: number;
  /** The statements and file changes that belong to this work and no other. */
  marks: RegExp;
  scenes(run: Run): Promise<Scene[]>;
}

type Step = { at: number; isMark: boolean; isCommit: boolean };

const MOST_DELAY_MS = 200;
const marksIn = (steps: Step[]) => steps.filter(({ isMark }) => isMark).length;

/** The work ends with its last mark, or with the commit of that. */
function lastStepOf(steps: Step[]) {
  const last = steps.findLastIndex(({ isMark }) => isMark);
  return Math.max(
    last,
    steps.findIndex(({ isCommit }, index) => isCommit && index > last),
  );
}

async function playOnce(scene: Scene, marks: RegExp, death: { step?: number; delayMs?: number }) {
  const site = await scene.site.copy();
  const [plain, record] = [site.env, path.join(site.home, 'steps.json')];
  const FAULT_TRIPWIRE = JSON.stringify({ marks: marks.source, record, ...death });
  site.env = { ...plain, NODE_OPTIONS: preload('tripwire.mjs'), FAULT_TRIPWIRE };
  const { signal, wasDone, check } = await scene.play(site);
  site.env = plain;
  const steps: Step[] = JSON.parse(fs.readFileSync(record, 'utf8'));
  return { steps, wasKilled: signal === 'SIGKILL' && !wasDone, check, discard: () => site.discard() };
}

/** A rehearsal finds the steps of the work. The seed then picks a step, and a moment before the next, to die at. */
export const killing =
  ({ kills, marks, scenes }: Work): Scenario =>
  async (run) => {
    const { seed, quick, tally } = run;
    const random = new Random(seed);
    const wanted = quick ? 1 : kills;
    const all = await scenes(run);
    const rehearsals = new Map<Scene, Step[]>();

    for (let tries = 0; tally.faults < wanted && tries < 3 * wanted + 3; tries += 1) {
      const scene = all[(seed + tally.faults) % all.length];
      if (!rehearsals.has(scene)) {
        const { steps, discard } = await playOnce(scene, marks, {});
        rehearsals.set(scene, steps);
        await discard();
      }
      const whole = rehearsals.get(scene);
      if (whole.length === 0) throw new Error(`No step matches ${marks}.`);
      const step = random.between(0, lastStepOf(whole));
      const delayMs = random.fraction() * Math.min(MOST_DELAY_MS, (whole[step + 1] ?? whole[step]).at - whole[step].at);
      const { steps, wasKilled, check, discard } = await playOnce(scene, marks, { step, delayMs });

      const isUncommitted = !steps
        .slice(
          steps.findLastIndex(({ isMark }) => isMark),
          -1,
        )
        .some(({ isCommit }) => isCommit);
      if (wasKilled && (marksIn(steps) < marksIn(whole) || isUncommitted)) tally.faults += 1;
      const before = tally.failures.length;
      await check();
      if (tally.failures.length > before) tally.failures[before] += ` (killed at step ${step})`;
      await discard();
    }
    tally.check(tally.faults === wanted, `only ${tally.faults} of ${wanted} kills landed inside the work`);
    tally.notes.push(`among ${[...rehearsals.values()].map((steps) => lastStepOf(steps) + 1).join(' and ')} steps`);
  };
