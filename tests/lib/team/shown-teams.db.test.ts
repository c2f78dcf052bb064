import { expect, test } from 'vitest';
import { readShownTeams } from '@/lib/privacy/shown-teams';
import { testService } from '../../support/service';
import { work } from '../../support/uploaders';

const { service, database } = await testService();

test('somebody who left long ago does not make a team of two look like three', async () => {
  const daysAgo = { web: [1, 2, 3], data: [1, 2, 90], solo: [1], closed: [90, 91, 92], 'closed-pair': [90, 91] };
  for (const [team, people] of Object.entries(daysAgo)) {
    for (const [nth, days] of people.entries()) {
      const person = `${team}-${nth}`;
      await service.ingest(work(person, [person], person, { at: Date.now() - days * 86_400_000 }));
      await service.changePerson({ person, team });
    }
  }
  await service.settle();
  expect((await readShownTeams(database.db)).sort()).toEqual(['closed', 'web']);
});

test('a move under the limit lays open neither the team that was left nor the pair that was joined', async () => {
  await service.setPrivacy({ limitPersonFigures: true });
  await service.changePerson({ person: 'solo-0', team: 'data' });
  expect((await readShownTeams(database.db)).sort()).toEqual(['closed', 'web']);
});

test('one who moves into a dormant team, or out of it again, is not its only recent figure', async () => {
  await service.changePerson({ person: 'solo-0', team: 'closed' });
  expect(await readShownTeams(database.db)).not.toContain('closed');
  await service.changePerson({ person: 'solo-0', team: 'web' });
  expect(await readShownTeams(database.db)).not.toContain('closed');
});
