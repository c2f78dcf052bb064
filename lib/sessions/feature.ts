import type { MissRow, SessionReads } from '@/lib/core/answers';
import { printable } from '@/lib/core/text';
import type { Feature, FeatureContext } from '@/lib/feature/feature';
import { ALL_HISTORY, onlySessions } from '@/lib/usage/scope';
import { derivationsFor } from './evidence';
import { readSession } from './session';
import { readSessions } from './sessions';
import { readTimeline } from './timeline';

export function sessionsFeature({ fresh, reader }: FeatureContext): Feature<SessionReads> {
  const missesOf = async (id: string): Promise<MissRow[]> =>
    (await reader().missedRequests(onlySessions(ALL_HISTORY, [printable(id)]))).rows;
  return {
    methods: {
      sessions: (query, page, evidence, order) =>
        fresh(readSessions, ...derivationsFor(evidence))(query, page, evidence, order),
      session: async (id, tz = 'UTC') => fresh(readSession)(printable(id), tz, await missesOf(id)),
      timeline: async (id) => fresh(readTimeline)(printable(id), await missesOf(id)),
    },
  };
}
