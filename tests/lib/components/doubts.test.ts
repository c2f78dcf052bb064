// Histories in which a component that people need looks unused.
import { describe, expect, test } from 'vitest';
import { carrying, declared, inventory, listed, scanned } from '../../support/harnesses';
import { ALWAYS, deploy, judged, on, saying, using, when, work } from './support';

const rarely = { 'use-rate': { below: '30%' } };
const holding = (...components) => ({ current: [inventory({ components })] });

describe('its only user', () => {
  const laptop = (from, to, more = {}) =>
    work(from, to, (...args) => ({ person: 'laptop', ...using('deploy')(...args), ...more }), 1);

  test.each([{ 'days-unused': 30 }, rarely])('stops reporting, under %j', (condition) => {
    expect(deploy([...work(0, 150), ...laptop(0, 10)], when(condition))).toMatchObject({
      verdict: 'review',
      summary: expect.stringContaining('has sent no session since 2026-01-14'),
    });
  });

  test('gave it up before leaving, or still reports', () => {
    const verdict = (from, to) =>
      deploy([...work(0, 150), ...laptop(0, 10), ...laptop(from, to, { uses: [] })], when({ 'days-unused': 30 }))
        .verdict;
    expect([verdict(10, 50), verdict(148, 149)]).toEqual(['may-delete', 'may-delete']);
  });

  test('is not needed for a date to come', () => {
    expect(deploy([...work(0, 150), ...laptop(0, 10)], when({ after: '2026-02-01' })).verdict).toBe('may-delete');
  });
});

test('a CI account does not outvote the people who use it', () => {
  const ci = work(0, 200, (_day, nth) => ({ person: `ci-${nth % 2}` }), 60);
  const people = (every) => work(0, 200, (day, ...args) => (day % every === 0 ? using('deploy')(day, ...args) : {}), 3);
  expect(deploy([...ci, ...people(2)], when(rarely))).toMatchObject({
    verdict: 'review',
    summary: expect.stringContaining('in 21 of 42 sessions'),
  });
  expect(deploy([...ci, ...people(1000)], when(rarely)).verdict).toBe('may-delete');
});

test('a skill that was renamed keeps the benefit of its old name’s use', () => {
  const named = (name, described) => [...ALWAYS, { ...listed('skill', name), chars: described + name.length }];
  const sessions = [...work(0, 1, using('deploy')), ...work(1, 60, () => ({ carriers: carrying('renamed') }))];
  const verdict = (described) =>
    on('skill ship', sessions, { listings: { all: named('deploy', 90), renamed: named('ship', described) } }).verdict;
  expect([verdict(90), verdict(120)]).toEqual(['review', 'may-delete']);
});

test('Codex uses a skill by its frontmatter’s name, and Claude Code lists it by its folder’s', () => {
  const codex = work(
    0,
    60,
    (...args) => ({ client: 'codex', carriers: carrying('codex'), ...using('release')(...args) }),
    1,
  );
  const verdict = (...others) =>
    deploy([...work(0, 60), ...codex], {
      listings: { codex: [listed('skill', 'release')] },
      ...holding(scanned('skill', 'deploy', { aliases: ['release'] }), ...others),
    }).verdict;
  expect(verdict()).toBe('not-enough-evidence');
  expect(verdict(scanned('skill', 'release', { hash: 'another' }))).toBe('may-delete');
});

test('a short name stands for a plugin’s skill, unless the session has a skill of that very name', () => {
  const listings = { both: [listed('skill', 'lint'), listed('skill', 'kit:lint')] };
  const sessions = (listing) => [
    ...work(0, 60),
    ...work(0, 1, () => ({ project: 'blog', carriers: carrying('both') })),
    ...work(50, 51, (...args) => ({ carriers: carrying(listing), ...using('lint')(...args) }), 1),
  ];
  expect(
    ['all', 'both'].map((listing) => on('skill kit:lint', sessions(listing), { listings }).verdict === 'may-delete'),
  ).toEqual([false, true]);
});

test('an agent of one scan preloads a skill of another', () => {
  const { verdicts } = judged(work(0, 60), holding(scanned('agent', 'helper', { preloads: ['deploy', 'lint'] })));
  expect(['skill deploy', 'skill kit:lint', 'skill other'].map((key) => verdicts.get(key).verdict)).toEqual([
    'keep',
    'keep',
    'may-delete',
  ]);
});

test('a skill’s name alone does not protect it, but silence still goes no further than review', () => {
  const listings = { all: [listed('skill', 'a11y-audit')] };
  const verdict = (more) => on('skill a11y-audit', work(0, 90), { listings, ...more }).verdict;
  expect([verdict({}), verdict(saying({ deleteWhen: rarely }, 'skill', 'a11y-audit'))]).toEqual(['review', 'review']);
});

test('a never-used component whose threshold is out of reach says that it was never used', () => {
  expect(deploy(work(0, 60), when({ 'use-rate': { below: '2%' } }))).toMatchObject({
    verdict: 'review',
    summary: expect.stringMatching(/240 sessions over 60 days, and never used; .* to prove its declared condition/),
  });
});

describe('a plugin', () => {
  const listings = {
    all: [listed('skill', 'kit:lint'), listed('skill', 'kit:git:tidy'), listed('mcp-server', 'plugin_kit_db')],
  };
  const kit = (more?, ...others) =>
    judged(work(0, 90, more), {
      listings,
      current: [
        inventory({
          components: [scanned('plugin', 'kit'), ...others],
          declarations: [declared('plugin', 'kit', { deleteWhen: rarely })],
        }),
      ],
    }).verdicts;

  test('pays its parts’ rent, and its flag stands for them', () => {
    const verdicts = kit();
    expect(verdicts.get('plugin kit')).toMatchObject({
      verdict: 'may-delete',
      monthlySavingUsd: expect.closeTo(3 * 120 * 100 * 1e-5, 2),
    });
    expect(verdicts.get('skill kit:lint')).toMatchObject({ partOf: { name: 'kit' }, needsDecision: false });
  });

  test.each([
    ['kit:lint', 'skill'],
    ['kit:git:tidy', 'command'],
    ['plugin_kit_db', 'mcp-server'],
  ])('is used wherever %s is', (name, kind) => {
    expect(kit(using(name, kind)).get('plugin kit').verdict).toBe('keep');
  });

  test('is not condemned by the silence of a preloaded skill', () => {
    const helper = scanned('agent', 'helper', { preloads: ['kit:lint'] });
    expect(kit(undefined, helper).get('plugin kit').verdict).toBe('not-enough-evidence');
  });
});
