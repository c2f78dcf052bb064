// Whose each component is: the team's, or one or two people's own.
import type { Audiences, ComponentName } from '@/lib/core/answers';
import { componentKey } from '@/lib/core/components/names';
import { LEAST_PEOPLE } from '@/lib/core/dimensions';
import type { Survey } from './evidence/survey';

function isInRepository({ catalogue }: Survey, component: ComponentName): boolean {
  const { scanned = [], declared = [], history = [] } = catalogue.entries.get(componentKey(component)) ?? {};
  return [...scanned, ...declared, ...history].some(({ project }) => project !== null);
}

/** Sessions do not say which folder a component came from, so one that few people have is taken for their own. */
function holdersOf(survey: Survey, component: ComponentName): string[] | null {
  const key = componentKey(component);
  const [sightings, whole] = [survey.components.get(key), survey.partOf(component)];
  if (sightings?.builtIn || isInRepository(survey, component) || (whole && isInRepository(survey, whole))) return null;
  const people = new Set<string>();
  const lives = survey.catalogue.entries.get(key)?.history ?? [];
  for (const places of [lives, sightings?.listedIn ?? [], sightings?.uses.keys() ?? []]) {
    for (const { person } of places) if (person !== null && people.add(person).size >= LEAST_PEOPLE) return null;
  }
  return people.size > 0 ? [...people].sort() : null;
}

export function audiencesIn(survey: Survey): Audiences {
  const known = new Map<string, ComponentName>([...survey.catalogue.entries, ...survey.components]);
  return new Map([...known].map(([key, component]) => [key, holdersOf(survey, component)]));
}
