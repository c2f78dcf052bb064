import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { DAY_MS } from '@/lib/core/durations';
import { UserError } from '@/lib/core/errors';
import { castPeople } from './cast/people';
import { Disk } from './disk';
import { type Ledger, newLedger } from './ledger';
import { Random } from './random';
import { type Calendar, perWeekday, planSession, planSessions, type SessionPlan } from './schedule';
import { planRunaway, planScripts, routeThroughGateway } from './stories/incidents';
import { writeOrdinarySession } from './stories/ordinary';
import { writeRunawaySession } from './stories/runaway';
import { runScript } from './stories/script';
import { SCRIPTS } from './stories/scripts';
import { type AgentStart, raiseStorm } from './stories/storm';
import { Text } from './text';
import { type Budget, byteBudget, type World, workBudget } from './world';

export type { Ledger, Totals } from './ledger';
export type * from './truth';

export interface HistoryOptions {
  seed: number;
  /** The history ends at this instant, in epoch ms; nothing is later. */
  now: number;
  days: number;
  people: number;
  /**
   * Write about this many bytes (within 3%, from 10 MB up), with realistically sized content. Without it, text
   * whose size nothing measures is cut short so that the demo starts fast, while token counts stay realistic.
   */
  bytes?: number;
  /**
   * False leaves out the runaway and every planted session. Cache misses, brief confusions and compactions remain, as
   * in any week. A sized history never has more than the runaway, and one under a week adds only the gateway.
   */
  incidents?: boolean;
}

export interface History {
  homes: {
    person: string;
    /** A Claude config folder: holds projects/ */
    path: string;
  }[];
  ledger: Ledger;
  files: number;
  bytes: number;
}

export interface Storm extends History {
  session: string;
  agents: AgentStart[];
}

const SESSIONS_PER_PERSON_DAY = 0.9;
const REQUESTS_PER_SESSION = 44;
const MOST_DOLLARS_PER_SESSION = 1.25;
const LEAST_DAYS_FOR_SCRIPTS = 7;
// Heavy users' histories have about a hundred requests per transcript, so a sized history runs longer threads.
const BYTES_PER_SESSION = 2_080_000;
const SIZED_STRETCH = 6;
const SIZE_TOLERANCE = 0.01;
// The last session writes its listings and ends its turn even when the bytes have run out.
const OVERRUN_BYTES = 150_000;

function inOrder(plans: SessionPlan[]): SessionPlan[] {
  return plans.sort((a, b) => a.start - b.start);
}

function writeSession(world: World, plan: SessionPlan, budget: Budget): void {
  const { story, start } = plan;
  if (story === 'runaway') writeRunawaySession(world, plan, budget);
  else if (story === 'ordinary') writeOrdinarySession(world, plan, budget);
  else {
    const session =
      story === 'gateway' ? writeOrdinarySession(world, plan, budget) : runScript(world, plan, SCRIPTS[story]);
    world.ledger.planted.sessions.push({ kind: story, session, start });
  }
}

function writeBrief(world: World, calendar: Calendar, days: number, incidents: boolean): void {
  const count = calendar.people.length * days * SESSIONS_PER_PERSON_DAY;
  const plans = planSessions(calendar, count, true);
  if (incidents) {
    routeThroughGateway(calendar, plans);
    plans.push(...planRunaway(calendar, perWeekday(calendar, count)));
    if (days >= LEAST_DAYS_FOR_SCRIPTS) plans.push(...planScripts(calendar, plans));
  }
  for (const plan of inOrder(plans)) {
    writeSession(
      world,
      plan,
      workBudget(world, plan.size * REQUESTS_PER_SESSION, plan.size * MOST_DOLLARS_PER_SESSION),
    );
  }
}

function writeSized(world: World, calendar: Calendar, bytes: number, incidents: boolean): void {
  const count = bytes / BYTES_PER_SESSION;
  const ordinary = planSessions(calendar, count, count * DAY_MS > calendar.now - calendar.start);
  const plans = inOrder([...ordinary, ...(incidents ? planRunaway(calendar, perWeekday(calendar, count)) : [])]);
  const left = (): number => bytes - OVERRUN_BYTES - world.disk.bytes;
  let sizeLeft = plans.reduce((sum, plan) => sum + plan.size, 0);
  for (const plan of plans) {
    writeSession(world, plan, byteBudget(world, Math.max(1, (left() * plan.size) / sizeLeft)));
    sizeLeft -= plan.size;
  }
  // The last sessions are cut off by the end of the history; earlier ones make up for them.
  while (left() > bytes * SIZE_TOLERANCE) {
    const plan = planSession(calendar, world.random.between(calendar.start, calendar.now - DAY_MS / 2));
    writeOrdinarySession(world, plan, byteBudget(world, Math.min(left(), 2 * BYTES_PER_SESSION)));
  }
}

function newWorld(folder: string, seed: number, now: number, brief: boolean): World {
  const random = new Random(seed);
  return {
    folder: resolve(folder),
    now,
    random,
    text: new Text(random, brief),
    disk: new Disk(),
    ledger: newLedger(),
    stretch: brief ? 1 : SIZED_STRETCH,
    delegationRate: brief ? 0.045 : 0.02 / SIZED_STRETCH,
    chores: new Set(),
    branches: new Map(),
  };
}

function historyOf({ folder, ledger, disk }: World, { people }: Calendar): History {
  const homes = people.map(({ handle }) => ({ person: handle, path: join(folder, handle) }));
  for (const { path } of homes) mkdirSync(join(path, 'projects'), { recursive: true });
  return { homes, ledger, files: disk.files, bytes: disk.bytes };
}

/** Writes a team's history as Claude Code would have, one home per person. The same options give the same bytes. */
export function generateHistory(folder: string, options: HistoryOptions): History {
  const { seed, now, days, people, bytes, incidents = true } = options;
  if (![days, people, bytes ?? 1].every((amount) => Number.isFinite(amount) && amount >= 1)) {
    throw new UserError('A history needs at least one day, one person and one byte.');
  }
  const world = newWorld(folder, seed, now, bytes === undefined);
  const calendar: Calendar = { random: world.random, people: castPeople(people), start: now - days * DAY_MS, now };
  if (bytes === undefined) writeBrief(world, calendar, days, incidents);
  else writeSized(world, calendar, bytes, incidents);
  return historyOf(world, calendar);
}

/** Writes nothing but the session that starts 292 agents in the two minutes from `start`. It ends minutes later. */
export function generateStorm(folder: string, { seed, start }: { seed: number; start: number }): Storm {
  const world = newWorld(folder, seed, start + DAY_MS, true);
  const calendar: Calendar = { random: world.random, people: castPeople(1), start: start - 7 * DAY_MS, now: world.now };
  let agents: AgentStart[] = [];
  const session = runScript(world, planSession(calendar, start), (main) => {
    agents = raiseStorm(main);
  });
  return { ...historyOf(world, calendar), session, agents };
}
