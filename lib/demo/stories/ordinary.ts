import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '@/lib/core/durations';
import { utcDay } from '@/lib/core/instants';
import { EARLIER_MODELS } from '../cast/models';
import type { Skill } from '../cast/skills';
import { lifetimeOf } from '../client/context';
import { copySession, leaveSession, startProcess } from '../client/lifecycle';
import { compactByHand, showContext, writePrompt, writeSlashSkill } from '../client/prompts';
import { writeReply } from '../client/reply';
import { openSession } from '../client/session';
import {
  editSystemPrompt,
  switchEffort,
  switchModel,
  toggleDenyRule,
  toggleFast,
  upgradeClient,
} from '../client/settings';
import { closeThread, isCutOff, openMainThread, type Thread, wait } from '../client/thread';
import type { SessionPlan } from '../schedule';
import { callSkill } from '../work/calls';
import { answer, readInbox } from '../work/conversation';
import { pushForReview } from '../work/pull-requests';
import { chooseWork } from '../work/subagents';
import { leadTeam } from '../work/teammates';
import { ending, shell } from '../work/tools';
import type { Budget, World } from '../world';

const WORKING_HOURS = 10;
const OUTGROWN_USE = 0.7;

/** Until the next prompt: a moment to read, a meeting, or the night and perhaps the weekend. */
function choosePause({ session, clock, context }: Thread): number {
  const { random } = session.world;
  const sinceMorning = (clock - session.plan.person.startsAt * HOUR_MS) % DAY_MS;
  if (sinceMorning < WORKING_HOURS * HOUR_MS || session.prompts < 3) {
    const expiresIn = (context.sent.at(-1)?.at ?? clock) + lifetimeOf(context) - clock;
    if (expiresIn > MINUTE_MS && random.chance(0.03))
      return expiresIn + random.between(-40 * SECOND_MS, 20 * SECOND_MS);
    return random.chance(0.065) ? random.between(40 * MINUTE_MS, 130 * MINUTE_MS) : random.around(80 * SECOND_MS, 1);
  }
  const morning = clock - sinceMorning + DAY_MS;
  const weekend = new Date(morning).getUTCDay() === 6 ? 2 * DAY_MS : 0;
  return morning + weekend + random.between(0, HOUR_MS) - clock;
}

function typeCommand(thread: Thread): void {
  const { world, plan } = thread.session;
  const { random } = world;
  const { opus, sonnet } = plan.models;
  if (random.chance(0.025)) showContext(thread);
  else if (thread.context.tokens > 110_000 && random.chance(0.05)) compactByHand(thread);
  else if (!plan.person.pinned && random.chance(thread.model === plan.models[plan.person.family] ? 0.012 : 0.2)) {
    switchModel(thread, thread.model === opus ? sonnet : opus);
  } else if (random.chance(0.012)) switchEffort(thread);
  else if (thread.model === opus && random.chance(thread.fast ? 0.15 : 0.008)) toggleFast(thread);
  else if (random.chance(0.011)) toggleDenyRule(thread);
}

/** Lets the pause pass. A long one often ends the process, and so does a new version or another system prompt. */
function sitOut(thread: Thread, pause: number): void {
  const { world, plan, version } = thread.session;
  const { random } = world;
  const upgrades = version === plan.version && random.chance(0.01);
  const editsPrompt = random.chance(0.009);
  const resumes = upgrades || editsPrompt || (pause > HOUR_MS && random.chance(0.6));
  if (resumes) leaveSession(thread);
  wait(thread, pause);
  if (upgrades) upgradeClient(thread);
  if (editsPrompt) editSystemPrompt(thread);
  if (resumes) startProcess(thread, 'resume');
}

/** The skill that the model opens a session with, if there is one that it is due to use. */
function chooseOpening({ session, clock }: Thread): Skill | undefined {
  const { world, plan, prompts } = session;
  if (prompts > 0) return undefined;
  const usedFor = (use: Skill['use']): Skill | undefined => plan.project.skills.find((skill) => skill.use === use);
  const chore = `${plan.project.name} ${utcDay(clock).slice(0, 7)}`;
  if (!world.chores.has(chore)) {
    world.chores.add(chore);
    return usedFor('monthly');
  }
  return plan.models === EARLIER_MODELS && world.random.chance(OUTGROWN_USE) ? usedFor('until-upgrade') : undefined;
}

function ask(thread: Thread): void {
  const { world, plan } = thread.session;
  const { random } = world;
  const opening = chooseOpening(thread);
  if (!opening && random.chance(0.1)) writeSlashSkill(thread, random.weighted(plan.project.skills));
  else writePrompt(thread);
  const first = opening ? [[[callSkill(thread, opening)]]] : [];
  answer(thread, random.around(5.5, 0.95), () => first.pop() ?? chooseWork(thread));
  readInbox(thread);
}

/** A pull request is pushed even when the budget has run out. */
function converseAndPush(thread: Thread): void {
  const { world, branch, budget } = thread.session;
  const pushes = branch !== 'main' && world.random.chance(0.5);
  converse(thread, pushes ? 0.9 : 1);
  thread.session.budget = { ...budget, spent: () => 0 };
  if (pushes && !isCutOff(thread)) pushForReview(thread);
  finish(thread);
}

/** One prompt, and more until that share of the budget is spent. */
function converse(thread: Thread, until: number): void {
  const { world, budget } = thread.session;
  ask(thread);
  while (budget.spent() < until && !isCutOff(thread)) {
    const pause = choosePause(thread);
    if (thread.clock + pause >= world.now) return;
    sitOut(thread, pause);
    typeCommand(thread);
    ask(thread);
  }
}

function finish(thread: Thread): void {
  if (!isCutOff(thread) && thread.session.world.random.chance(0.02)) {
    writePrompt(thread);
    writeReply(thread, [ending(shell(thread, 'npm run dev'), 'noResult')]);
  }
  leaveSession(thread);
  closeThread(thread);
}

function converseAndCopy(parent: Thread): void {
  const { world, modern, budget } = parent.session;
  converse(parent, 0.25);
  const entries = parent.transcript.kept ?? [];
  parent.transcript.kept = undefined;
  finish(parent);
  // A copy adds an envelope to each entry, so twice the bodies is a safe bound.
  if (isCutOff(parent) || !budget.fits(2 * entries.reduce((sum, entry) => sum + entry.body.length, 0))) return;
  wait(parent, world.random.around(MINUTE_MS, 0.5));
  const copy = copySession(parent, entries, modern && world.random.chance(0.5) ? 'branch' : 'fork');
  converse(copy, 1);
  finish(copy);
}

export function writeOrdinarySession(world: World, plan: SessionPlan, budget: Budget): string {
  const { random } = world;
  const { person, models } = plan;
  const session = openSession(world, plan, budget, { headless: random.chance(0.05) });
  const thread = openMainThread(session, person.pinned ?? models[person.family], random.chance(person.fast));
  const copied = !session.headless && random.chance(0.05);
  if (copied) thread.transcript.kept = [];
  startProcess(thread, 'startup');

  if (session.modern && !session.headless && plan.size > 0.8 && random.chance(2 * person.teams)) {
    leadTeam(thread, random.between(2, 4));
  }
  if (copied) converseAndCopy(thread);
  else converseAndPush(thread);
  return session.id;
}
