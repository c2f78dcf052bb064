import { describe, expect, test } from 'vitest';
import { detailOf } from '@/lib/components/detail';
import { retirementsIn } from '@/lib/components/retirements';
import { Random } from '@/lib/demo/random';
import { carrying, DAY_ONE, declared, digest, inventory, invocation, noonOf, scanned } from '../../support/harnesses';
import { deploy, judged, life, on, saying, upgraded, using, when, work } from './support';

describe('with nothing declared', () => {
  test.each([
    [13, 4, 'not-enough-evidence'],
    [14, 1, 'not-enough-evidence'],
    [14, 2, 'review'],
    [34, 4, 'review'],
    [59, 1, 'review'],
    [60, 1, 'may-delete'],
    [35, 2, 'may-delete'],
  ])('%i silent days of %i sessions give %s', (days, people, verdict) => {
    expect(deploy(work(0, days, undefined, people)).verdict).toBe(verdict);
  });

  test('the sessions needed are enough', () => {
    const { sessionsNeeded } = deploy(work(0, 10));
    expect(sessionsNeeded).toBe(16);
    expect(deploy(work(0, 14)).verdict).toBe('review');
  });

  test('one use ever, by slash or by a short name, makes it rare and not dead', () => {
    expect(deploy([...work(0, 1, using('deploy', 'command'), 1), ...work(1, 200)]).verdict).toBe('review');
    expect(on('skill kit:lint', [...work(0, 1, using('lint', 'command'), 1), ...work(1, 90)]).verdict).toBe('review');
  });

  test.each([
    ['forks', { standsAlone: false }],
    ['sessions without listings', { carriers: [] }],
    ['sessions that hid a name', { hidden: ['skill'] }],
  ])('%s are not non-use', (_what, more) => {
    expect(deploy([...work(0, 1), ...work(1, 25, () => more)]).verdict).toBe('not-enough-evidence');
  });

  test('a use by telemetry, in no known project, spares it', () => {
    const current = [inventory({ components: [scanned('skill', 'deploy')] })];
    const elsewhere = (more) => [...work(0, 60), digest(noonOf(50), { project: null, carriers: [], ...more })];
    expect(deploy(elsewhere({}), { current }).verdict).toBe('may-delete');
    expect(deploy(elsewhere({ hidden: ['skill'] }), { current }).verdict).toBe('review');
    expect(deploy(elsewhere({ uses: [invocation('deploy', noonOf(50))] }), { current }).verdict).toBe('review');
  });

  test('a gap in the data, or time since its end, is not days unused', () => {
    expect(deploy([...work(0, 10), ...work(100, 110)], { at: noonOf(400) }).verdict).toBe('review');
  });

  test('a verifier, a preloaded skill and a skill that was just edited are spared', () => {
    const sessions = work(0, 60);
    expect(on('agent code-reviewer', sessions).verdict).toBe('protected');
    expect(on('agent code-reviewer', sessions, saying({ protected: false }, 'agent', 'code-reviewer')).verdict).toBe(
      'review',
    );
    const current = [inventory({ components: [scanned('skill', 'deploy', { preloadedBy: ['helper'] })] })];
    expect(deploy(sessions, { current }).verdict).toBe('keep');
    expect(deploy(sessions, { history: [life('skill', 'deploy', { changedAt: noonOf(55) })] }).verdict).toBe('review');
  });

  test('what is no longer loaded is not flagged', () => {
    const sessions = [...work(0, 60), ...work(60, 63, () => ({ carriers: carrying('fewer') }))];
    expect(deploy(sessions)).toMatchObject({ gone: true, needsDecision: false, monthlySavingUsd: null });
  });

  test('a name that another project needs is not flagged, and only its own rent is on offer', () => {
    const current = ['shop', 'blog'].map((project) => inventory({ project, components: [scanned('skill', 'deploy')] }));
    const blog = work(0, 60, (...args) => ({ project: 'blog', ...using('deploy')(...args) }), 1);
    expect(deploy([...work(0, 60), ...blog], { current })).toMatchObject({
      verdict: 'review',
      summary: expect.stringMatching(/^In shop, .* needed in blog\.$/),
      monthlySavingUsd: expect.closeTo(120 * 100 * 1e-5, 2),
    });
  });

  test("a server's flag stands for its tools, and a protected tool protects it", () => {
    const { verdicts } = judged(work(0, 60));
    expect(['mcp-server db', 'mcp-tool mcp__db__drop'].map((key) => verdicts.get(key).needsDecision)).toEqual([
      true,
      false,
    ]);
    expect(on('mcp-server db', work(0, 60), saying({ protected: true }, 'mcp-tool', 'mcp__db__drop')).verdict).toBe(
      'protected',
    );
  });

  test('rules and prose come up for review once the main model has changed since the last one', () => {
    const sessions = [...work(0, 30), ...work(30, 70, upgraded)];
    const rule = (...args) => on('rule shop/style.md', ...args).verdict;
    expect([rule(work(0, 70)), rule(sessions)]).toEqual(['keep', 'review']);
    expect(rule(sessions, saying({ reviewed: '2026-03-01' }, 'rule', 'shop/style.md'))).toBe('keep');
    const proseConditions = [{ path: 'adr.md', line: 1, text: 'When models can deploy', written: null }];
    expect(deploy(sessions, saying({ proseConditions })).summary).toContain('changed to new-model');
  });
});

describe('a declared condition', () => {
  const rarely = { 'use-rate': { below: '30%' } };

  test("one person's thousand sessions in a week prove nothing", () => {
    const burst = work(0, 7, () => ({ person: 'script' }), 150);
    expect(deploy(burst, when(rarely)).verdict).toBe('not-enough-evidence');
  });

  test('the silence of others says nothing of the one who may need it, and the verdict says what is missing', () => {
    const busy = work(0, 70, () => ({ person: 'busy' }), 3);
    const tenth = when({ 'use-rate': { below: '10%' } });
    expect(deploy([...busy, ...work(0, 70, undefined, 9)], tenth)).toMatchObject({
      verdict: 'review',
      summary: expect.stringMatching(
        /never used; .* more sessions .* \(\d\d days at this pace\), because one person’s/,
      ),
    });
    expect(deploy(work(0, 70, undefined, 12), tenth).verdict).toBe('may-delete');
  });

  test('it holds after about as many sessions as it said, and any two parts split the risk', () => {
    const { sessionsNeeded } = deploy(work(0, 10), when(rarely));
    const days = 10 + Math.ceil(sessionsNeeded / 4);
    expect([days - 6, days].map((end) => deploy(work(0, end), when(rarely)).verdict)).toEqual(['review', 'may-delete']);
    const either = when({ any: [rarely, { 'use-rate': { below: '1%' } }] });
    expect(deploy(work(0, days), either).verdict).toBe('review');
  });

  test('high use before an upgrade does not hold it back, and a return to use takes the flag down', () => {
    const past = [...work(0, 200, using('deploy')), ...work(200, 260, upgraded)];
    expect(deploy(past, when(rarely)).verdict).toBe('may-delete');
    expect(deploy(past, { ...when(rarely), at: noonOf(199) }).verdict).toBe('keep');
    expect(deploy([...work(0, 300), ...work(300, 305, using('deploy'))], when(rarely)).verdict).toBe('keep');
  });

  test('a rate that is under the threshold, but not zero, is proven in time', () => {
    const random = new Random(1);
    const sessions = work(0, 250, (...args) => (random.chance(0.12) ? using('deploy')(...args) : {}), 8);
    expect(deploy(sessions, when(rarely)).verdict).toBe('may-delete');
  });

  test.each([
    [{ after: '2026-02-01' }, 'may-delete'],
    [{ after: '2026-06-01' }, 'keep'],
    [{ 'days-unused': 50 }, 'may-delete'],
    [{ 'days-unused': 60 }, 'keep'],
    [{ 'model-share': { model: 'new-*', above: '70%' } }, 'may-delete'],
    [{ 'model-share': { model: 'new-*', above: '80%' } }, 'keep'],
    [{ 'model-share': { model: 'new', above: '10%' } }, 'keep'],
    [{ 'failure-rate': { of: 'invalid-input', below: '30%' } }, 'may-delete'],
    [{ 'failure-rate': { of: 'tool-error', tool: 'Edit', below: '10%' } }, 'keep'],
    [{ 'failure-rate': { of: 'tool-error', tool: 'Write', below: '10%' } }, 'review'],
    [{ 'intervention-rate': { below: '10%' } }, 'not-enough-evidence'],
    [{ all: [rarely, { after: '2026-06-01' }] }, 'keep'],
    [{ any: [rarely, { after: '2026-06-01' }] }, 'may-delete'],
  ])('%j gives %s', (condition, verdict) => {
    const usual = (_day, person) => (person === 0 ? { failures: [['tool-error', 'Edit']] } : upgraded());
    const first = digest(noonOf(5) + 9, { uses: [invocation('deploy', noonOf(5) + 9)] });
    expect(deploy([first, ...work(0, 60, usual)], when(condition)).verdict).toBe(verdict);
  });

  test('silence condemns neither what is declared protected nor what looks like a verifier', () => {
    expect(deploy(work(0, 60), saying({ protected: true, deleteWhen: rarely })).verdict).toBe('protected');
    const reviewer = (more) => on('agent code-reviewer', work(0, 60), saying(more, 'agent', 'code-reviewer')).verdict;
    expect(reviewer({ deleteWhen: rarely })).toBe('protected');
    expect(reviewer({ deleteWhen: rarely, protected: false })).toBe('may-delete');
    expect(reviewer({ deleteWhen: { after: '2026-02-01' } })).toBe('may-delete');
  });

  test.each([
    [1, 'may-delete'],
    [1.09, 'review'],
    [1.5, 'keep'],
  ])('no-worse-without, at %f times the cost, gives %s', (factor, verdict) => {
    const random = new Random(1);
    const sessions = work(0, 80, (day, person) => {
      const without = (day + person) % 2 === 0;
      const costUsd = (0.8 + 0.4 * random.fraction()) * (without ? factor : 1);
      return { costUsd, calls: 500, failedCalls: 50, carriers: carrying(without ? 'fewer' : 'all') };
    });
    expect(deploy(sessions, when({ 'no-worse-without': true })).verdict).toBe(verdict);
  });
});

describe('a hook', () => {
  const runs = (more) => ({
    hooks: [
      {
        ...{ channel: 'files', firing: 'PreToolUse:Bash', script: 'hint.sh', runs: 3, blocks: 0, interventions: 0 },
        ...{ failures: 0, lastAt: DAY_ONE, ms: 30, charUsd: 0, ...more },
      },
    ],
  });
  const name = 'PreToolUse:hint.sh';
  const scan = {
    current: [
      inventory({
        components: [scanned('hook', name, { event: 'PreToolUse', matcher: 'Edit|Bash' })],
        declarations: [declared('hook', name, { deleteWhen: { 'intervention-rate': { below: '30%' } } })],
      }),
    ],
    history: [life('hook', name, {})],
  };
  const telemetry = { channel: 'logs', script: null };

  test.each([
    ['that leaves no trace', {}, 'not-enough-evidence'],
    ['that always crashes', runs({ failures: 3 }), 'not-enough-evidence'],
    ['that is heard passing', runs({}), 'may-delete'],
    ['whose firings telemetry counts', runs(telemetry), 'may-delete'],
    ['whose matcher never fires', runs({ ...telemetry, firing: 'PreToolUse:Read' }), 'not-enough-evidence'],
  ])('%s', (_what, more, verdict) => {
    expect(
      on(
        `hook ${name}`,
        work(0, 60, () => more),
        scan,
      ).verdict,
    ).toBe(verdict);
  });

  test('is credited with a block that names no script', () => {
    const sessions = work(0, 60, (_day, person, at) =>
      runs({ ...telemetry, lastAt: at, interventions: Number(person < 2) }),
    );
    expect(on(`hook ${name}`, sessions, scan).verdict).toBe('keep');
  });

  test('that is silent can still be judged by the failure that it guards against, or by the model', () => {
    const verdict = (deleteWhen, more?) => {
      const current = [{ ...scan.current[0], declarations: [declared('hook', name, { deleteWhen })] }];
      return on(`hook ${name}`, work(0, 60, more), { ...scan, current }).verdict;
    };
    const guarded = { 'failure-rate': { of: 'invalid-input', below: '30%' } };
    expect(verdict(guarded)).toBe('may-delete');
    expect(verdict(guarded, (_day, person, lastAt) => (person > 1 ? {} : runs({ interventions: 1, lastAt })))).toBe(
      'keep',
    );
    expect(verdict(guarded, () => ({ carriers: [] }))).toBe('not-enough-evidence');
    expect(verdict({ 'model-share': { model: 'new-model', above: '80%' } }, upgraded)).toBe('may-delete');
  });

  test('with no condition goes no further than review', () => {
    expect(
      on(
        `hook ${name}`,
        work(0, 200, () => runs({})),
      ).verdict,
    ).toBe('review');
  });
});

describe('a decision', () => {
  const decided = (action, day, more = {}) => ({
    decisions: [
      {
        kind: 'skill',
        name: 'deploy',
        action,
        at: new Date(noonOf(day)).toISOString(),
        verdict: 'may-delete',
        ...more,
      },
    ],
  });

  test('answers the flag until the snooze ends, the flag rises or the model changes', () => {
    const open = (...args) => deploy(...args).needsDecision;
    const until = (day) => ({ until: new Date(noonOf(day)).toISOString() });
    const sessions = work(0, 60);
    expect([70, 55].map((day) => open(sessions, decided('snooze', 40, until(day))))).toEqual([false, true]);
    expect([open(sessions, decided('keep', 40)), open(sessions, decided('reopen', 40))]).toEqual([false, true]);
    expect(open(sessions, decided('keep', 20, { verdict: 'review' }))).toBe(true);
    expect(open([...sessions, ...work(60, 75, upgraded)], decided('keep', 40))).toBe(true);
  });

  test('to retire a hook counts no session before the scan that missed it', () => {
    const name = 'Stop:hint.sh';
    const judgement = judged(work(0, 70), {
      ...decided('retire', 20, { kind: 'hook', name }),
      current: [inventory({ components: [scanned('hook', name)] })],
      history: [life('hook', name, { lastSeenAt: noonOf(10), removedAt: noonOf(59.4) })],
    });
    expect(retirementsIn(judgement, [])).toMatchObject([
      { removedAt: new Date(noonOf(59.4)).toISOString(), sessionsWithout: 40 },
    ]);
  });

  test('to retire shows the saving and the regression, however seldom the project is scanned', () => {
    const after = work(40, 70, (day, person, at) => ({
      carriers: carrying('fewer'),
      failedCalls: 3,
      ...(day === 45 && person === 0 && using('deploy')(day, person, at)),
    }));
    const history = [life('skill', 'deploy', { removedAt: noonOf(69) })];
    const judgement = judged([...work(0, 40), ...after], { ...decided('retire', 39.4), history });
    const [retirement] = retirementsIn(judgement, after.slice(0, 10));
    expect(retirement).toMatchObject({
      removedAt: new Date(noonOf(39) + 3).toISOString(),
      sessionsWithout: 120,
      savedUsd: expect.closeTo(120 * 100 * 1e-5, 8),
      savedInPeriodUsd: expect.closeTo(10 * 100 * 1e-5, 8),
      regressions: ['tool-failure-rate'],
      missedIn: 1,
    });
    expect(detailOf(judgement, retirement, after, 'UTC').retirement.sessionsWithout).toBe(120);
  });
});
