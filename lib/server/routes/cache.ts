import { MISS_CAUSES } from '@/lib/core/cache/causes';
import { by, choice, page, query } from '../params';
import { type Routes, route } from './route';

export const CACHE_ROUTES: Routes = {
  'GET cache-misses': route(
    { summary: 'Cache misses per cause', params: { query, by }, answer: (a) => a.CacheMisses },
    ({ service, params }) => service.cacheMisses(params.query, params.by),
  ),
  'GET cache-reuse': route(
    {
      summary: 'Misses against the prefix that could have been reused',
      params: { query, by, page },
      answer: (a) => a.CacheReuse,
    },
    ({ service, params }) => service.cacheReuse(params.query, params.by, params.page),
  ),
  'GET missed-requests': route(
    {
      summary: 'Each request that missed the cache',
      description: 'Costliest first.',
      params: { query, page, cause: choice(MISS_CAUSES, 'Only this cause.') },
      answer: (a) => a.listOf(a.MissRow),
    },
    ({ service, params }) => service.missedRequests(params.query, params.page, params.cause),
  ),
  'GET cache-lifetimes': route(
    {
      summary: 'A five-minute cache against a one-hour one',
      description: 'Priced Claude turns only.',
      params: { query, by },
      answer: (a) => a.CacheLifetimes,
    },
    ({ service, params }) => service.cacheLifetimes(params.query, params.by),
  ),
};
