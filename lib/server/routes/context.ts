import { z } from 'zod';
import { parsePeakRange } from '@/lib/core/context/size';
import { by, group, page, query, requiredText, text } from '../params';
import { type Routes, route } from './route';

const MOST_THREADS = 100;

const peaks = group(
  { peak: text('Only peaks in this range of tokens, such as `100000-150000` or `100000-`.') },
  parsePeakRange,
);
const thread = z
  .array(requiredText("A thread's id."))
  .max(MOST_THREADS, `ask for at most ${MOST_THREADS} threads at a time`)
  .optional()
  .describe('Repeat it for each thread.');

export const CONTEXT_ROUTES: Routes = {
  'GET context': route(
    {
      summary: "Each thread's peak context",
      description: 'Threads with at least one ordinary turn, highest peak first.',
      params: { query, page, peaks },
      answer: (a) => a.listOf(a.ThreadRow),
    },
    ({ service, params }) => service.context(params.query, params.page, params.peaks),
  ),
  'GET context-peaks': route(
    { summary: 'How many threads peaked at each size', params: { query }, answer: (a) => a.ContextPeaks },
    ({ service, params }) => service.contextPeaks(params.query),
  ),
  'GET context-parts': route(
    {
      summary: 'What prompts are made of',
      description: 'In time order when a time unit is among the dimensions, otherwise costliest first.',
      params: { query, by, page },
      answer: (a) => a.ContextParts,
    },
    ({ service, params }) => service.contextParts(params.query, params.by, params.page),
  ),
  'GET tool-carry': route(
    {
      summary: "What each tool's results cost to carry",
      description: 'In time order when a time unit is among the dimensions, otherwise costliest first.',
      params: { query, by, page, tool: text('Only this tool.') },
      answer: (a) => a.ToolCarry,
    },
    ({ service, params }) => service.toolCarry(params.query, params.by, params.page, params.tool),
  ),
  'GET compaction-points': route(
    {
      summary: 'The sizes at which automatic compaction fired',
      description: 'Most frequent first.',
      params: { query },
      answer: (a) => a.rowsOf(a.CompactionPoint),
    },
    ({ service, params }) => service.compactionPoints(params.query),
  ),
  'GET occupancy': route(
    {
      summary: "Threads' context, turn by turn",
      description: 'In the order asked for. A thread is thinned to 600 points, keeping its peaks.',
      params: { thread },
      answer: (a) => z.object({ threads: z.array(a.Occupancy) }),
    },
    async ({ service, params }) => ({ threads: await service.occupancy(params.thread ?? []) }),
  ),
  'GET compactions': route(
    {
      summary: 'Compactions and their cost',
      description: 'Newest first. `automatic` counts those that the client started itself.',
      params: { query, page },
      answer: (a) => a.CostedCompactions,
    },
    ({ service, params }) => service.costedCompactions(params.query, params.page),
  ),
};
