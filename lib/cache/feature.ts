import type { CacheReads } from '@/lib/core/answers';
import type { Feature, FeatureContext } from '@/lib/feature/feature';
import { TURN_ANALYSES } from '@/lib/turns/derivation';
import { readCacheLifetimes } from './lifetimes';
import { readCacheMisses, readCacheReuse, readMissedRequests } from './misses';

export function cacheFeature({ fresh }: FeatureContext): Feature<CacheReads> {
  return {
    methods: {
      cacheMisses: fresh(readCacheMisses, TURN_ANALYSES),
      cacheReuse: fresh(readCacheReuse, TURN_ANALYSES),
      missedRequests: fresh(readMissedRequests, TURN_ANALYSES),
      cacheLifetimes: fresh(readCacheLifetimes, TURN_ANALYSES),
    },
    derivations: [TURN_ANALYSES],
  };
}
