// The parameters that narrow a list of sessions to those behind a number. The page and the route take the same ones.
import type { SessionEvidence } from '../answers';
import { UserError } from '../errors';
import { choiceIn, textIn } from '../params';
import { COMPONENT_KINDS, TOOL_OUTCOMES } from '../vocabulary';
import { MARKERS, type MarkerText } from './markers';

export function evidenceIn(params: URLSearchParams): SessionEvidence {
  const kind = choiceIn(params, 'kind', COMPONENT_KINDS);
  const name = textIn(params, 'name');
  if (!kind !== !name) throw new UserError('A component needs both kind and name.');
  const markers = Object.entries<MarkerText>(MARKERS).map(([marker, { choices, open }]) => [
    marker,
    choices && !open ? choiceIn(params, marker, Object.keys(choices)) : textIn(params, marker),
  ]);
  return {
    tool: textIn(params, 'tool'),
    outcome: choiceIn(params, 'outcome', TOOL_OUTCOMES),
    component: kind && name ? { kind, name, loaded: params.get('loaded') === '1' } : undefined,
    compacted: params.get('compacted') === '1',
    ...Object.fromEntries(markers),
  };
}
