// Every component's verdict at one instant. It reads no database, so the simulation runs this very code.

import type { ComponentVerdict, Decision, Verdict } from '@/lib/core/answers';
import { groupBy, sumOf } from '@/lib/core/collections';
import { componentKey } from '@/lib/core/components/names';
import { byUrgency } from '@/lib/core/components/verdicts';
import { DAY_MS } from '@/lib/core/durations';
import type { Inventories } from '@/lib/core/harness/inventory';
import type { Work } from '@/lib/core/slices';
import type { Rent } from '../evidence/rent';
import type { SessionDigest } from '../evidence/session-digest';
import type { Sightings } from '../evidence/sightings';
import type { History } from '../evidence/store';
import { Survey } from '../evidence/survey';
import { dayNumber } from '../statistics/days';
import { mainModelChanges } from '../statistics/main-model';
import { doubtAbout } from './doubts';
import { type Moment, usesIn } from './subject';
import { subjectsOf } from './subjects';
import { inDoubt, type Judged, judge, type Ruling } from './verdict';

const MONTH_DAYS = 30;
/** A shorter history is not scaled up to a month by more than this allows. */
const LEAST_DAYS_TO_SCALE = 7;
/** Which place speaks for a name that several have. */
const LEADING: Verdict[] = ['may-delete', 'review', 'protected', 'keep', 'not-enough-evidence'];

const placeName = ({ subject }: Judged): string => subject.project ?? 'other projects';
const isFlag = (verdict: Verdict): boolean => verdict === 'may-delete' || verdict === 'review';

/** A flag on a name must be safe to act on wherever that name is found. */
function overall(cases: Judged[]): Ruling & { lead: Judged } {
  const present = cases.filter(({ subject }) => subject.goneSince === null);
  const lead = (present.length > 0 ? present : cases).reduce((first, each) =>
    LEADING.indexOf(each.verdict) < LEADING.indexOf(first.verdict) ? each : first,
  );
  const { verdict, summary, sessionsNeeded } = lead;
  if (present.length < 2) return { lead, verdict, summary, sessionsNeeded };

  const where = `In ${placeName(lead)}, ${summary.charAt(0).toLowerCase()}${summary.slice(1, -1)}`;
  const needed = present.find(
    (each) =>
      each.verdict !== 'may-delete' &&
      (['keep', 'protected'].includes(each.verdict) || usesIn(each.subject.observations).length > 0),
  );
  if (verdict !== 'may-delete' || !needed) return { lead, verdict, summary: `${where}.`, sessionsNeeded };
  return {
    lead,
    verdict: 'review',
    summary: `${where}, but its namesake is needed in ${placeName(needed)}.`,
    sessionsNeeded,
  };
}

/** A `keep` answers the flag that it was made under, until the main model changes. */
function answers(decision: Decision | null, verdict: Verdict, { at, modelChanges }: Moment): boolean {
  if (decision?.action === 'snooze') return Date.parse(decision.until ?? '') > at;
  if (decision?.action !== 'keep') return decision?.action === 'retire';
  const escalated = verdict === 'may-delete' && decision.verdict !== 'may-delete';
  return !escalated && Date.parse(decision.at) >= (modelChanges.at(-1)?.at ?? 0);
}

/** What is said of a server or a plugin is said of its parts, and a protected part protects the whole. */
function answerForParts(rows: ComponentVerdict[], survey: Survey): void {
  const byKey = new Map(rows.map((row) => [componentKey(row), row]));
  for (const part of rows) {
    const whole = part.partOf && byKey.get(componentKey(part.partOf));
    if (!whole || whole.kind === 'hook') continue;
    const [guarded, exposed] = whole.verdict === 'protected' ? [whole, part] : [part, whole];
    if (guarded.verdict === 'protected' && isFlag(exposed.verdict)) {
      const summary = `It goes with ${guarded.name}, which is protected.`;
      Object.assign(exposed, { verdict: 'protected', summary, sessionsNeeded: null, needsDecision: false });
    }
    if (whole.verdict === 'may-delete' || whole.verdict === part.verdict || whole.decision) part.needsDecision = false;
    // A server in use nearly always has tools that are not, and they would drown every other flag.
    if (part.kind === 'mcp-tool' && !survey.catalogue.entries.get(componentKey(part))?.declared.length) {
      part.needsDecision = false;
    }
  }
}

export class Judgement implements Moment {
  readonly at: number;
  readonly survey: Survey;
  readonly modelChanges: Moment['modelChanges'];
  /** By component key, the latest first. */
  readonly decisions: Map<string, Decision[]>;
  /** By component key, the most pressing first. */
  readonly verdicts = new Map<string, ComponentVerdict>();
  readonly #month: { sessions: SessionDigest[]; scale: number };
  readonly #monthlyRents = new Map<string, Map<string, Rent>>();

  private constructor(survey: Survey, decisions: Decision[], at: number) {
    const { sessions } = survey;
    this.at = at;
    this.survey = survey;
    this.modelChanges = mainModelChanges(sessions);
    this.decisions = groupBy(decisions, componentKey);

    const [first, last] = [sessions[0]?.startedAt ?? at, sessions.at(-1)?.startedAt ?? at];
    const days = Math.min(Math.max(dayNumber(last) - dayNumber(first) + 1, LEAST_DAYS_TO_SCALE), MONTH_DAYS);
    const month = sessions.filter(({ startedAt }) => startedAt > last - MONTH_DAYS * DAY_MS);
    this.#month = { sessions: month, scale: MONTH_DAYS / days };
  }

  /** Decisions come latest first. */
  static *of(history: History, inventories: Inventories, decisions: Decision[], at: number): Work<Judgement> {
    const sessions = history.sessions.filter(({ startedAt }) => startedAt <= at);
    const survey = yield* Survey.of({ ...history, sessions }, inventories);
    const judgement = new Judgement(survey, decisions, at);
    const rows: ComponentVerdict[] = [];
    for (const sightings of survey.components.values()) {
      yield;
      rows.push(judgement.#verdictOn(sightings));
    }
    answerForParts(rows, survey);
    for (const row of rows.sort(byUrgency)) judgement.verdicts.set(componentKey(row), row);
    return judgement;
  }

  casesOf(sightings: Sightings, withBounds = false): Judged[] {
    const kept = this.decisions.get(componentKey(sightings))?.find(({ action }) => action !== 'snooze');
    const keptAt = kept?.action === 'keep' ? Date.parse(kept.at) : null;
    const moment = { at: this.at, modelChanges: this.modelChanges, withBounds };
    return subjectsOf(this.survey, sightings, this.at, keptAt).map((subject) => {
      const judged = judge(subject, moment);
      const doubt = judged.verdict === 'may-delete' && doubtAbout(subject, judged.condition, sightings, this.survey);
      return doubt ? { ...judged, ...inDoubt(judged, doubt) } : judged;
    });
  }

  #verdictOn(sightings: Sightings): ComponentVerdict {
    const { kind, name, builtIn } = sightings;
    const cases = this.casesOf(sightings);
    const { lead, ...ruling } = overall(cases);
    const [latest] = this.decisions.get(componentKey(sightings)) ?? [];
    const decision = latest && latest.action !== 'reopen' ? latest : null;
    const gone = cases.every(({ subject }) => subject.goneSince !== null);
    // A flag saves only what is paid where it applies.
    const saving = isFlag(ruling.verdict) ? cases.filter(({ verdict }) => verdict === lead.verdict) : cases;
    const projects = new Set<string | null>(cases.map(({ subject }) => subject.project));
    for (const { project } of [...sightings.sites, ...sightings.uses.keys()]) projects.add(project);
    return {
      kind,
      name,
      builtIn,
      ...ruling,
      gone,
      decision,
      monthlySavingUsd: builtIn || gone ? null : this.#monthlyRent(sightings, saving, cases),
      partOf: this.survey.partOf(sightings),
      projects: [...projects].flatMap((project) => project ?? []).sort(),
      owner: lead.subject.declaration?.owner ?? null,
      needsDecision: isFlag(ruling.verdict) && !answers(decision, ruling.verdict, this),
    };
  }

  #monthlyRent(sightings: Sightings, some: Judged[], all: Judged[]): number | null {
    const rentIn = (project: string | null): number => {
      const rents =
        this.#monthlyRents.get(project ?? '') ??
        this.survey.rentIn(this.#month.sessions.filter((session) => project === null || session.project === project));
      this.#monthlyRents.set(project ?? '', rents);
      return rents.get(componentKey(sightings))?.usd ?? 0;
    };
    const rentOf = ({ subject: { project } }: Judged): number =>
      project
        ? rentIn(project)
        : rentIn(null) - sumOf(all, ({ subject }) => (subject.project ? rentIn(subject.project) : 0));
    const rent = sumOf(some, rentOf);
    // Nothing at all means that its size or its models' prices are unknown.
    return rent > 0 ? rent * this.#month.scale : null;
  }
}
