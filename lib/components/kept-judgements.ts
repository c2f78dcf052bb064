// Verdicts rest on all history, and while a team is at work some session has always changed since the last read.
import type { Decision } from '@/lib/core/answers';
import { shortName } from '@/lib/core/components/names';
import type { Inventories } from '@/lib/core/harness/inventory';
import { inSlices } from '@/lib/core/slices';
import { oneAtATime } from '@/lib/core/waiting';
import type { SessionDigest } from './evidence/session-digest';
import { type Sightings, unseen } from './evidence/sightings';
import type { History } from './evidence/store';
import { Judgement } from './judging/judgement';

/** With nothing new to go on, the present is judged again this often, since days and snoozes end. */
const JUDGE_EVERY_MS = 60_000;
/** From so many sessions on, judging takes over a tenth of a second, and a few more move little. */
export const LARGE = { sessions: 2000, changedShare: 0.01, keptMs: 5 * 60_000 };

export interface Standing {
  judgement: Judgement;
  /** As they are now, which in a large history can be later than the judgement. Oldest first. */
  sessions: SessionDigest[];
}

type Question = [history: History, inventories: Inventories, decisions: Decision[], now: number, at?: number];

interface Kept {
  judgement: Judgement;
  madeAt: number;
  inputs: unknown[];
}

/** Null if a session was erased or became somebody else's, which no answer may go on showing. */
function changesTo(before: SessionDigest[], after: SessionDigest[]): SessionDigest[] | null {
  // Changes are nearly all among the latest.
  let same = 0;
  while (same < before.length && before[same] === after[same]) same += 1;
  const byId = new Map(before.slice(same).map((session) => [session.session, session]));
  const rest = after.slice(same);
  const remaining = rest.filter(({ session, person }) => byId.get(session)?.person === person);
  return remaining.length === byId.size ? rest.filter((session) => byId.get(session.session) !== session) : null;
}

/** Every run of a hook is a use, but only one that intervenes speaks for it. */
function showsNeed({ uses, perhapsIn, runs }: Sightings): boolean {
  if (runs.size === 0) return uses.size + perhapsIn.size > 0;
  return [...runs.values()].some(({ intervened, mayHaveIntervened }) => intervened || mayHaveIntervened);
}

/** Whether they bring a component that has no verdict, or may have needed one that is up for deletion. */
function areNews({ verdicts, survey }: Judgement, sessions: SessionDigest[]): boolean {
  const sighted = survey.sight(sessions);
  if ([...sighted.keys()].some((key) => !verdicts.has(key))) return true;
  const candidates = [...verdicts].filter(([, { verdict }]) => verdict === 'may-delete');
  if (candidates.some(([key, component]) => showsNeed(sighted.get(key) ?? unseen(component)))) return true;
  // Sessions without a listing do not show by themselves what a name stands for.
  const names = new Set(candidates.map(([, { name }]) => shortName(name)));
  return sessions.some(({ uses, filesRead }) => [...uses, ...filesRead].some(({ name }) => names.has(shortName(name))));
}

function stands(kept: Kept, inputs: unknown[], sessions: SessionDigest[], isPast: boolean, now: number): boolean {
  if (kept.inputs.length !== inputs.length || kept.inputs.some((input, nth) => input !== inputs[nth])) return false;
  const [changed, age] = [changesTo(kept.judgement.survey.sessions, sessions), Math.abs(now - kept.madeAt)];
  if (!changed) return false;
  if (changed.length === 0 && (isPast || age < JUDGE_EVERY_MS)) return true;
  if (sessions.length < LARGE.sessions || age >= LARGE.keptMs) return false;
  return changed.length <= LARGE.changedShare * sessions.length && !areNews(kept.judgement, changed);
}

/** Holds the judgement of the present, and that of the last instant asked for, such as the end of the reviewed week. */
export class KeptJudgements {
  readonly #kept = new Map<boolean, Kept>();
  /** Whoever asks during a judgement waits for that one. */
  readonly #inTurn = { present: oneAtATime(), past: oneAtATime() };

  of(...question: Question): Promise<Standing> {
    const [, , , , at] = question;
    return this.#inTurn[at === undefined ? 'present' : 'past'](() => this.#answer(...question));
  }

  async #answer(...[history, inventories, decisions, now, at]: Question): Promise<Standing> {
    const isPast = at !== undefined;
    const sessions = isPast ? history.sessions.filter(({ startedAt }) => startedAt <= at) : history.sessions;
    const inputs = [at, history.loadouts, JSON.stringify(decisions), ...inventories.current];
    const kept = this.#kept.get(isPast);
    if (kept && stands(kept, inputs, sessions, isPast, now)) return { judgement: kept.judgement, sessions };

    // A machine whose clock runs ahead must not have its sessions left out.
    const instant = at ?? Math.max(now, sessions.at(-1)?.startedAt ?? 0);
    const judgement = await inSlices(Judgement.of(history, inventories, decisions, instant));
    this.#kept.set(isPast, { judgement, madeAt: now, inputs });
    return { judgement, sessions };
  }
}
