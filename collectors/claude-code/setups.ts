// What each request was sent with. Only sizes and hashes of the system prompt and the tools are kept.
import { sumOf } from '@/lib/core/collections';
import type { Fact } from '@/lib/core/facts';
import { memoised } from '@/lib/core/memoised';
import { jobOf } from '@/lib/core/tools/purposes';
import { addSetup } from '../builders';
import { noteListed } from '../confusion/loaded';
import { type DescribedTool, overlapsAmong } from '../confusion/overlaps';
import { identifier, list, name, object, remember, text, word } from '../fields';
import type { Json } from '../format';
import { shortHash } from '../hash';
import { addOfferedTools } from './listings';
import type { Line, Transcript } from './transcript';

export interface Shape {
  hash: string;
  known: Pick<Fact<'setups'>, 'systemHash' | 'systemChars' | 'toolSet' | 'toolChars' | 'toolCount'>;
  /** Its tools for reading, searching and editing. */
  dedicated: string[];
}

const MOST_SHAPES = 8;
/** The server takes this block off before it looks in the cache. */
const BILLING_HEADER = 'x-anthropic-billing-header';
const PLACEHOLDER = 'DeferredToolPlaceholder';

interface OfferedTool {
  tool: Json;
  schema: string;
}

/** Every session repeats its tools, and comparing them is costly. The key is a hash of all of them. */
const overlapsOf = memoised((_hash: string, tools: DescribedTool[]) => overlapsAmong(tools));

const hashOf = (tools: OfferedTool[]): string => shortHash(...tools.map(({ schema }) => schema));

export function readShape(transcript: Transcript, line: Line): void {
  const { context, state } = transcript;
  const hash = name(line.record.shapeHash);
  const shape = object(line.record.shape);
  const tools = list(shape.tools)
    .map(object)
    .filter((tool) => tool.name !== PLACEHOLDER)
    .map((tool) => ({ tool, schema: JSON.stringify(tool) }));
  const sized = tools.map(({ tool, schema }) => ({ tool: text(tool.name), chars: schema.length }));
  addOfferedTools(transcript, line, sized);
  if (!hash || state.shapes.some((known) => known.hash === hash)) return;

  const system = list(shape.system)
    .map((block) => text(object(block).text))
    .filter((block) => !block.startsWith(BILLING_HEADER));
  // A deferred tool joins the conversation where it is fetched, so it leaves the cached prefix as it was.
  const isDeferred = ({ tool }: OfferedTool): boolean => tool.defer_loading === true;
  const known = {
    systemHash: shortHash(...system),
    systemChars: sumOf(system, ({ length }) => length),
    toolSet: hashOf(tools.filter((tool) => !isDeferred(tool))),
    toolChars: sumOf(sized, ({ chars }) => chars),
    toolCount: tools.length,
  };
  const described = tools.map(({ tool }) => ({
    tool: identifier(tool.name) ?? '',
    description: text(tool.description),
  }));
  remember(state.shapes, { hash, known, dedicated: described.map(({ tool }) => tool).filter(jobOf) }, MOST_SHAPES);
  for (const overlap of overlapsOf(known.toolSet + hashOf(tools.filter(isDeferred)), described))
    context.facts.add('toolOverlaps', overlap);
}

/** The id of the reply's setup. */
export function setupOf(transcript: Transcript, { record, thread }: Line): string | null {
  const { state, context } = transcript;
  const hash = state.sentShapes[state.sent.indexOf(record.requestRef as string)];
  const [clientVersion, effort, cacheLifetime] = [
    word(record.version),
    word(record.effort),
    word(record.promptCacheRequested),
  ];
  const key = `${thread} ${hash} ${clientVersion} ${effort} ${cacheLifetime}`;
  if (state.setup?.key !== key) {
    const shape = state.shapes.find((known) => known.hash === hash);
    if (shape) noteListed(state.watch.loaded, thread, shape.dedicated);
    const id =
      clientVersion || shape ? addSetup(context, { clientVersion, effort, cacheLifetime, ...shape?.known }) : null;
    state.setup = { key, id };
  }
  return state.setup.id;
}
