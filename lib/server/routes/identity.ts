import { z } from 'zod';
import { pageOf } from '@/lib/core/collections';
import { settlementSchema } from '@/lib/identity/settle';
import { choice, page } from '../params';
import { type Routes, route } from './route';

export const IDENTITY_ROUTES: Routes = {
  'GET machines': route(
    {
      summary: 'The machines that send data',
      description: 'Those heard from longest ago come first.',
      answer: (a) => a.rowsOf(a.MachineRow),
    },
    async ({ service }) => ({ rows: await service.machines() }),
  ),
  'GET conflicts': route(
    {
      summary: 'What two people both sent',
      description: 'Newest first.',
      params: { state: choice(['open', 'settled'], '`open` by default.'), page },
      answer: (a) => a.listOf(a.ConflictRow),
    },
    async ({ service, params }) => {
      const rows = await service.conflicts(params.state ?? 'open');
      return { rows: pageOf(rows, params.page), total: rows.length };
    },
  ),
  'POST settlements': route(
    {
      summary: "Settle two people's conflicts",
      description: 'With `session` and `heldIn`, only that one, even if it was settled before.',
      body: settlementSchema,
      answer: () => z.object({ settled: z.int() }),
    },
    async ({ service, body }) => ({ settled: await service.settleConflicts(await body()) }),
  ),
};
