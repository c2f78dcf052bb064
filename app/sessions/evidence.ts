import { evidenceIn } from '@/lib/core/sessions/evidence';
import { MARKER_NAMES, MARKERS, type MarkerText } from '@/lib/core/sessions/markers';
import type { Pill } from '../_components/filters/pills';
import { KIND_LABELS, OUTCOME_LABELS } from '../_lib/labels';
import type { Changes, Place } from '../_lib/links';

/** The API takes the page's own parameters. */
export function evidenceParams({ params }: Place): Changes {
  const names = ['tool', 'outcome', 'kind', 'name', 'loaded', 'compacted', 'sort', ...MARKER_NAMES];
  return Object.fromEntries(names.map((name) => [name, params.get(name)]));
}

export function evidencePills({ params }: Place): Pill[] {
  const evidence = evidenceIn(params);
  const { tool, outcome, component, compacted } = evidence;
  const pills: Pill[] = [];
  if (tool) pills.push({ label: 'Called', value: tool, removal: { tool: null } });
  if (outcome) pills.push({ label: 'Outcome', value: OUTCOME_LABELS[outcome], removal: { outcome: null } });
  if (compacted) pills.push({ label: 'Context', value: 'Compacted', removal: { compacted: null } });
  if (component) {
    const label = `${KIND_LABELS[component.kind].one} ${component.loaded ? 'loaded' : 'used'}`;
    pills.push({ label, value: component.name, removal: { kind: null, name: null, loaded: null } });
  }
  for (const marker of MARKER_NAMES) {
    const [value, { label, choices }]: [string | undefined, MarkerText] = [evidence[marker], MARKERS[marker]];
    const named = Object.entries(choices ?? {}).find(([choice]) => choice === value)?.[1];
    if (value) pills.push({ label, value: named ?? value, removal: { [marker]: null } });
  }
  return pills;
}
