// The cache and context analyses walk the same turns, so they are derived together and read them once.
import type { PgTable } from 'drizzle-orm/pg-core';
import { appendRows } from '@/db/bulk';
import { cacheMisses, cacheSlots, carrySlots, coldStarts, compactionCosts, contextSlots } from '@/db/schema';
import { bookOf, readPricing } from '@/lib/pricing/current-book';
import { among } from '@/lib/rollups/aliases';
import type { Derivation } from '@/lib/rollups/derived';
import { cacheRowsOf } from './cache/rows';
import { costCompactions } from './context/compaction-costs';
import { contextRowsOf } from './context/rows';
import { readHistories } from './history';
import { conversationOf } from './turns';

const TABLES = { cacheMisses, coldStarts, cacheSlots, contextSlots, carrySlots, compactionCosts } satisfies Record<
  string,
  PgTable
>;

export const TURN_ANALYSES: Derivation = {
  name: 'turns',
  version: 1,
  requestsPerStep: 5000,
  async recompute(tx, sessions) {
    const book = await bookOf(await readPricing(tx));
    const threads = (await readHistories(tx, sessions)).map((history) => {
      const conversation = conversationOf(history);
      return {
        ...cacheRowsOf(conversation, book),
        ...contextRowsOf(conversation.turns, book),
        compactionCosts: costCompactions(history, conversation.turns, book),
      };
    });
    for (const [name, table] of Object.entries(TABLES)) {
      await tx.delete(table).where(among(sessions));
      const rows = threads.flatMap((thread): object[] => thread[name as keyof typeof TABLES]);
      await appendRows(tx, table, rows);
    }
  },
};
