// Decides which sessions count for a component. Missing data is never non-use.

import { maxOf } from '@/lib/core/collections';
import { componentKey, familyOf } from '@/lib/core/components/names';
import { roleByName } from '@/lib/core/components/roles';
import { DAY_MS } from '@/lib/core/durations';
import type { ComponentHistory } from '@/lib/core/harness/inventory';
import type { Declared, Scanned } from '../evidence/catalogue';
import type { SessionDigest } from '../evidence/session-digest';
import type { Sightings, Site } from '../evidence/sightings';
import type { Survey } from '../evidence/survey';
import type { Observation, Subject } from './subject';

/** It is gone after this many sessions in a row without it, if that is also several times its longest absence. */
const GONE_AFTER = { sessions: 5, timesLongestAbsence: 3, days: 30 };

interface Place {
  project: string | null;
  within(site: { project: string | null }): boolean;
  scanned: Scanned[];
  declared: Declared[];
  history: ComponentHistory[];
}

interface Observed {
  observations: Observation[];
  loadedIn: SessionDigest[];
  others: SessionDigest[];
}

/** Each project that has its own component of this name, and then everywhere else. */
function placesOf(survey: Survey, key: string): Place[] {
  const { scanned = [], declared = [], history = [] } = survey.catalogue.entries.get(key) ?? {};
  const homes = new Set(scanned.flatMap(({ scope, project }) => (scope === 'project' && project ? [project] : [])));
  return [...homes, null].map((project) => {
    const within = (each: { project: string | null }): boolean =>
      project === null ? homes.size === 0 || !homes.has(each.project ?? '') : each.project === project;
    return {
      project,
      within,
      scanned: scanned.filter(within),
      declared: declared.filter(within),
      history: history.filter(within),
    };
  });
}

/** The sessions around it, sorted into those that count, those that loaded it, and the rest. */
function observe(survey: Survey, sightings: Sightings, place: Place, around: SessionDigest[], at: number): Observed {
  const { kind, uses, runs, listedIn, perhapsIn } = sightings;
  const family = familyOf(kind);
  const observed: Observed = { observations: [], loadedIn: [], others: [] };
  const ownListed = [...sightings.sites].every(place.within) ? listedIn : listedIn.filter(place.within);
  let next = 0;
  for (const session of around) {
    const listed = ownListed[next] === session;
    if (listed) next += 1;
    const used = uses.size > 0 ? uses.get(session) : undefined;
    const run = kind === 'hook' ? runs.get(session) : undefined;
    const { hidden, startedAt, standsAlone } = session;
    const unnamed = hidden.length > 0 && (kind === 'plugin' || hidden.includes(family));
    if (used && used.firstAt <= at && (kind !== 'hook' || run?.intervened)) {
      observed.observations.push({ session, at: Math.min(used.lastAt, at), use: 'used' });
    } else if (run?.mayHaveIntervened || unnamed || perhapsIn.has(session)) {
      observed.observations.push({ session, at: startedAt, use: 'perhaps' });
    } else if (standsAlone && (listed || (run?.worked && place.within(session)))) {
      observed.observations.push({ session, at: startedAt, use: 'unused' });
    }
    // Asking for something that a listing lacks does not bring it back.
    if (listed || (used && !survey.wouldList(session, kind))) observed.loadedIn.push(session);
    else if (session.project !== null) observed.others.push(session);
  }
  if (uses.size > 0) observed.observations.sort((a, b) => a.at - b.at);
  return observed;
}

function whyUnobservable(
  survey: Survey,
  sightings: Sightings,
  place: Place,
  observations: Observation[],
): string | null {
  const { kind, runs } = sightings;
  if (kind === 'instructions' || kind === 'rule') return 'no session shows whether it was followed';
  const members = survey.members.get(componentKey(sightings)) ?? [];
  if (survey.isPreloaded(sightings, place.scanned)) {
    return 'agents are given it at their start, which no session shows';
  }
  if (members.some((member) => survey.isPreloaded(member))) {
    return 'agents are given one of its skills at their start, which no session shows';
  }
  if (place.scanned[0]?.modelInvocable === false && sightings.listedIn.length === 0) {
    return 'only a person can invoke it, so no session shows that it was on offer';
  }
  const hasHooks = members.some((member) => member.kind === 'hook');
  if (hasHooks) return 'its hooks leave no trace when they pass silently';
  const quietRunSeen = runs.size > 0 && observations.some(({ use }) => use === 'unused');
  return kind === 'hook' && !quietRunSeen ? 'it leaves no trace when it passes silently' : null;
}

function goneSince(
  survey: Survey,
  place: Place,
  { loadedIn, without }: Pick<Subject, 'loadedIn' | 'without'>,
  listed: boolean,
  at: number,
): number | null {
  const last = loadedIn.at(-1);
  const removedAt = maxOf(place.history, (life) => life.removedAt ?? Number.POSITIVE_INFINITY);
  const lastSeenAt = Math.max(last?.startedAt ?? 0, ...place.history.map((life) => life.lastSeenAt));
  if (removedAt > lastSeenAt && removedAt <= at) return listed && last ? last.startedAt : removedAt;
  // A silent hook, or a skill that no listing shows, is not gone for being out of sight.
  if (!last || !listed) return null;
  if ((survey.sessions.at(-1)?.startedAt ?? 0) - last.startedAt > GONE_AFTER.days * DAY_MS) return last.startedAt;
  if (last.startedAt >= (survey.sessions.at(-GONE_AFTER.sessions)?.startedAt ?? 0)) return null;

  // Only those who had it can have dropped it.
  const people = new Set(loadedIn.map(({ person }) => person));
  const absences = Array<number>(loadedIn.length + 1).fill(0);
  let loads = 0;
  for (const { startedAt } of without().filter(({ person }) => people.has(person))) {
    while ((loadedIn[loads]?.startedAt ?? Number.POSITIVE_INFINITY) <= startedAt) loads += 1;
    absences[loads] = (absences[loads] ?? 0) + 1;
  }
  const longest = maxOf(absences.slice(1, -1), (sessions) => sessions);
  const needed = Math.max(GONE_AFTER.sessions, GONE_AFTER.timesLongestAbsence * longest);
  return (absences.at(-1) ?? 0) >= needed ? last.startedAt : null;
}

function reviewedAt(
  { declared: [declaration], history }: Place,
  loadedIn: SessionDigest[],
  keptAt: number | null,
): number | null {
  const days = [declaration?.reviewed, ...(declaration?.proseConditions.map(({ written }) => written) ?? [])];
  const reviews = [...days.flatMap((day) => (day ? [Date.parse(day)] : [])), ...(keptAt ? [keptAt] : [])];
  if (reviews.length > 0) return Math.max(...reviews);
  const sightings = [
    ...history.map(({ firstSeenAt }) => firstSeenAt),
    ...loadedIn.slice(0, 1).map((each) => each.startedAt),
  ];
  return sightings.length > 0 ? Math.min(...sightings) : null;
}

/** Where scans put a component that no listing shows. A person's own, or a plugin's, can be at work in any project. */
function scannedSites({ sessions }: Survey, { project, scanned, within }: Place): Site[] {
  const clients = new Set(scanned.map(({ client }) => client));
  if (project !== null) return [...clients].map((client) => ({ client, project }));
  return clients.size > 0 ? sessions.filter((session) => clients.has(session.client) && within(session)) : [];
}

function subjectIn(survey: Survey, sightings: Sightings, place: Place, at: number, keptAt: number | null): Subject {
  const { kind, name, builtIn } = sightings;
  const sites = survey.sitesOf(sightings).filter((site) => !site.project || place.within(site));
  const around = survey.around([...sites, ...(sightings.listedIn.length === 0 ? scannedSites(survey, place) : [])]);
  const { observations, loadedIn, others } = observe(survey, sightings, place, around, at);
  const without = (): SessionDigest[] =>
    others.filter((session) => session.standsAlone && survey.wouldList(session, kind));
  const [scanned = null] = place.scanned;
  return {
    kind,
    name,
    builtIn,
    project: place.project,
    scanned,
    observations,
    loadedIn,
    around,
    without,
    firing: survey.firings.has(componentKey(sightings)) && !scanned,
    // The most careful word stands, wherever it was written.
    declaration: place.declared.find((each) => each.protected) ?? place.declared[0] ?? null,
    role: scanned ? scanned.role : roleByName(kind, name),
    unobservable: whyUnobservable(survey, sightings, place, observations),
    goneSince: goneSince(survey, place, { loadedIn, without }, sightings.listedIn.length > 0, at),
    editedAt: maxOf(place.history, ({ changedAt }) => (changedAt && changedAt <= at ? changedAt : 0)) || null,
    reviewedAt: reviewedAt(place, loadedIn, keptAt),
  };
}

/** At least one. `keptAt` is when a person last decided to keep it. */
export function subjectsOf(survey: Survey, sightings: Sightings, at: number, keptAt: number | null): Subject[] {
  const subjects = placesOf(survey, componentKey(sightings)).map((place) =>
    subjectIn(survey, sightings, place, at, keptAt),
  );
  return subjects.filter(
    ({ project, around, scanned }) =>
      project || scanned || subjects.length === 1 || around.some((each) => each.project),
  );
}
