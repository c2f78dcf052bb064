import { Judgement } from '@/lib/components/judging/judgement';
import { DAY_MS } from '@/lib/core/durations';
import { atOnce } from '@/lib/core/slices';
import { DAY_ONE } from '../support/harnesses';
import { DAYS, INVENTORIES, type Scenario, simulateTeam } from './team';

export interface Outcome {
  /** For each component, the day of the first `may-delete` in each team that ever had one. */
  flagged: Map<string, number[]>;
  /** For each component, its uses per session over all teams. */
  rates: Map<string, number>;
  /** For each component, the teams that used it at all. In the others, no rule could tell it from a dead one. */
  everUsed: Map<string, number>;
}

/** Judges each team at the end of every day, with the code that the product runs. */
export function simulate(scenario: Scenario, teams: number, firstSeed: number): Outcome {
  const flagged = new Map<string, number[]>();
  const uses = new Map<string, number>();
  const everUsed = new Map<string, number>();
  let sessions = 0;
  for (let seed = firstSeed; seed < firstSeed + teams; seed += 1) {
    const history = simulateTeam(scenario, seed);
    sessions += history.sessions.length;
    for (const { name } of history.sessions.flatMap((each) => each.uses)) uses.set(name, (uses.get(name) ?? 0) + 1);
    for (const name of new Set(history.sessions.flatMap((each) => each.uses.map((use) => use.name))))
      everUsed.set(name, (everUsed.get(name) ?? 0) + 1);
    const seen = new Set<string>();
    for (let day = 1; day <= DAYS; day += 1) {
      const { verdicts } = atOnce(Judgement.of(history, INVENTORIES, [], DAY_ONE + day * DAY_MS));
      for (const { name, verdict } of verdicts.values()) {
        const days = flagged.get(name) ?? [];
        flagged.set(name, days);
        if (verdict !== 'may-delete' || seen.has(name)) continue;
        seen.add(name);
        days.push(day);
      }
    }
  }
  return { flagged, everUsed, rates: new Map([...uses].map(([name, count]) => [name, count / sessions])) };
}
