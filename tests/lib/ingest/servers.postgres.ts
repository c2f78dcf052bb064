import { expect, test } from 'vitest';
import { scratchDatabaseUrl } from '../../support/postgres';
import { batchOf, testService } from '../../support/service';
import { factsOf, reply } from '../../support/transcripts';

test('servers that start together on one database migrate it once and count each request once', async () => {
  const url = await scratchDatabaseUrl();
  const servers = await Promise.all([1, 2, 3].map(() => testService(url)));
  const [request] = factsOf(reply('r')).requests;

  await Promise.all(
    servers.map(async ({ service, totals }, server) => {
      for (let round = 0; round < 15; round += 1) {
        const ids = Array.from({ length: 300 }, (_, n) => round * 100 + n).filter((n) => n % 4 !== server);
        const requests = ids.map((n) => ({
          ...request,
          id: `r${n}`,
          session: `s${(n + server) % 7}`,
          output: server + 1,
        }));
        await service.ingest(batchOf({ requests }));
        await totals();
      }
    }),
  );

  // The third server has the fullest snapshot, except of the quarter that it never saw.
  for (const { totals } of servers) {
    expect(await totals()).toMatchObject({ requests: 1700, outputTokens: 1275 * 3 + 425 * 2 });
  }
});
