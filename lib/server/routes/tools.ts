import { query } from '../params';
import { type Routes, route } from './route';

export const TOOLS_ROUTES: Routes = {
  'GET tools': route(
    { summary: 'Calls and outcomes per tool', params: { query }, answer: (a) => a.Tools },
    ({ service, params }) => service.tools(params.query),
  ),
  'GET confusion': route(
    { summary: 'Calls in which the model confused its tools', params: { query }, answer: (a) => a.Confusion },
    ({ service, params }) => service.confusion(params.query),
  ),
  'GET tool-overlaps': route(
    {
      summary: 'Tools with like names or descriptions',
      description: 'Most confused first.',
      params: { query },
      answer: (a) => a.rowsOf(a.OverlapRow),
    },
    ({ service, params }) => service.toolOverlaps(params.query),
  ),
};
