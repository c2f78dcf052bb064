import type { MissCause } from '@/lib/core/cache/causes';
import type { Request } from '../history';
import type { Turn } from '../turns';

export interface Explanation {
  cause: MissCause;
  detail: string | null;
}

/** The server has other words too, which say only that it could not compare the requests. */
const SERVER_CAUSES = new Map<string | null, MissCause>([
  ['model_changed', 'model-changed'],
  ['tools_changed', 'tools-changed'],
  ['system_changed', 'system-changed'],
  ['messages_changed', 'messages-changed'],
]);

/** Claude Code's tool that fetches deferred tools, which are then sent with their schemas. */
const TOOL_LOADER = 'ToolSearch';

interface Trait {
  cause: MissCause;
  /** Null or undefined when unknown, which is never a change. */
  of(request: Request): string | null | undefined;
  /** What to show in place of a hash. */
  size?: { of(request: Request): number | null | undefined; unit: string };
}

/** An upgrade comes before the hashes, because it changes them too. */
const TRAITS: Trait[] = [
  { cause: 'model-changed', of: ({ model }) => model },
  { cause: 'effort-changed', of: ({ setup }) => setup?.effort },
  { cause: 'speed-changed', of: ({ speed }) => speed ?? 'standard' },
  { cause: 'client-upgraded', of: ({ setup }) => setup?.clientVersion },
  {
    cause: 'tools-changed',
    of: ({ setup }) => setup?.toolSet,
    size: { of: ({ setup }) => setup?.toolCount, unit: 'tools' },
  },
  {
    cause: 'system-changed',
    of: ({ setup }) => setup?.systemHash,
    size: { of: ({ setup }) => setup?.systemChars, unit: 'characters' },
  },
];

/** What differs between two requests, likeliest cause first. */
export function changesBetween(
  before: Request,
  { request, results }: Pick<Turn, 'request' | 'results'>,
): Explanation[] {
  const changes: Explanation[] = [];
  for (const { cause, of, size } of TRAITS) {
    const [was, is] = [of(before), of(request)];
    if (!was || !is || was === is) continue;
    const [from, to] = size ? [size.of(before), size.of(request)] : [was, is];
    changes.push({ cause, detail: from && to && from !== to ? `${from} → ${to} ${size?.unit ?? ''}`.trim() : null });
  }
  const toolsKnown = before.setup?.toolSet && request.setup?.toolSet;
  if (!toolsKnown && results.some(({ tool }) => tool === TOOL_LOADER)) {
    changes.push({ cause: 'tools-changed', detail: `after ${TOOL_LOADER}` });
  }
  return changes;
}

export const serverCause = ({ missReason }: Request): MissCause | undefined => SERVER_CAUSES.get(missReason);

/** The server sees only that the system prompt or the tools differ. An upgrade is then why. */
export function detailOf(cause: MissCause, changes: Explanation[]): string | null {
  const about = (kind: MissCause): string | null => changes.find((change) => change.cause === kind)?.detail ?? null;
  const upgrade = (cause === 'system-changed' || cause === 'tools-changed') && about('client-upgraded');
  return upgrade ? `upgrade ${upgrade}` : about(cause);
}
