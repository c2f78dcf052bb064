import { expect, test } from 'vitest';
import { Laptop } from '../../support/laptop';
import { TeamServer } from '../../support/team';

test('a team is told how many projects wait for an answer, and never which', async () => {
  const [team, laptop] = [new TeamServer(), new Laptop()];
  await team.serveTeam();
  const admin = await team.firstAdmin();
  const key = (await team.addKey(await team.addPerson(admin, 'dev-1'), 'ingest')).authorization.split(' ')[1];
  const viewer = await team.addPerson(admin, 'finance-1', 'viewer');
  await team.api(admin, 'PUT', 'privacy', { limitPersonFigures: true });
  const waiting = async (search = '') => (await team.api(admin, 'GET', `review?${search}`)).coverage.waiting;
  const sources = async (who: object) => (await team.call(who, 'GET', '/sources')).text();

  const shop = laptop.repository('shop');
  laptop.record('s1', shop, ['req_1']);
  await laptop.run('connect', '--server', team.url, '--key', key, '--no-start', '--project', shop);
  for (const name of ['zq-diary', 'zq-novel']) laptop.record(name, laptop.repository(name), [`req_${name}`]);
  await laptop.run('collect', '--once');
  // Its hello does not count them, and must not wipe the count.
  await laptop.attempt('doctor');

  expect([await waiting(), (await waiting('person=other')).projects]).toEqual([{ projects: 2, machines: 1 }, 0]);
  const review = await (await team.call(viewer, 'GET', '/api/v1/review?format=markdown')).text();
  for (const text of [review, await sources(viewer)]) expect(text).toContain('hold 2 projects on 1 machine');
  expect(await sources(admin)).toMatch(/2 projects(<!-- -->)? waiting/);
  expect((await laptop.run('collect', '--dry-run')).stdout).toMatch(
    /^(?!.*zq-).*"x-harnessmeter-waiting-projects":"2"/s,
  );

  await laptop.run('projects', 'withdraw', 'zq-diary', 'zq-novel');
  await laptop.run('collect', '--once');
  expect(await waiting()).toEqual({ projects: 0, machines: 0 });
  expect(await sources(admin)).not.toContain('may be short');
});
