import { expect, test } from 'vitest';
import { roleByName } from '@/lib/core/components/roles';
import { checkInventory } from '@/lib/harness/findings';
import { agent, defined, hooks, scanned, skill } from '../../support/scanned';

const lines = (...each: string[]) => `${each.join('\n')}\n`;

test('lengths count from just over their limits, which the file and then the caller can change', () => {
  const files = {
    'CLAUDE.md': 'x\n'.repeat(151),
    'AGENTS.md': 'x\n'.repeat(150),
    '.claude/skills/a/SKILL.md': 'x\n'.repeat(501),
  };
  const { places } = scanned(files);
  expect([places('instructions-too-long'), places('skill-too-long')]).toEqual([
    ['CLAUDE.md'],
    ['.claude/skills/a/SKILL.md'],
  ]);
  const relaxed = scanned({
    ...files,
    'harnessmeter.yaml':
      'checks: { instruction-lines: 200, ignore: [no-reason, { rule: skill-too-long, path: .claude/skills }] }',
  });
  expect(relaxed.findings).toEqual([]);
  expect(checkInventory(relaxed.inventory, { 'instruction-lines': 100 }, [])).toMatchObject({
    findings: { length: 2 },
    ignored: 4,
  });
});

test('only descriptions that the model is shown count against the window', () => {
  const six = (fields: string) =>
    Object.assign({}, ...[...'abcdef'].map((name) => skill(name, `${name.repeat(1400)}${fields}`)));
  const { found, inventory } = scanned(six(''));
  expect(found('descriptions-over-budget')[0].message).toContain('6 skills take about 2,109 tokens, over the 2,000');
  expect(checkInventory(inventory, { 'window-tokens': 1e6 }, []).findings.map(({ rule }) => rule)).not.toContain(
    'descriptions-over-budget',
  );
  expect(scanned(six('\ndisable-model-invocation: true')).found('descriptions-over-budget')).toEqual([]);
});

test('descriptions overlap in English and Korean, but not through a phrase that all repeat', () => {
  const phrase = 'Follows house conventions and reports back briefly once finished.';
  const { found } = scanned({
    ...skill('a', 'Review pull requests for bugs and style problems.'),
    ...skill('b', 'Reviews a pull request for style problems and likely bugs.'),
    ...skill('c', '배포 전에 데이터베이스 마이그레이션을 검사한다'),
    ...skill('d', '데이터베이스 마이그레이션은 배포 전에 검사합니다'),
    ...Object.assign(
      {},
      ...[
        'Draws sales charts',
        'Sends weekly mail',
        'Rotates expired keys',
        'Resizes product photos',
        'Tags old releases',
      ].map((what, n) => skill(`e${n}`, `${what}. ${phrase}`)),
    ),
  });
  expect(found('descriptions-overlap').map(({ name }) => name)).toEqual(['b', 'd']);
});

test('a missing file counts only where it is surely meant to exist', () => {
  const { places } = scanned({
    'CLAUDE.md': lines(
      '@docs/gone.md',
      'Read [this](docs/lost.md#top).',
      'Routes are in `src/router.ts`.',
      'Read [this](docs/my%20notes.md), [that](https://example.com/a.md) and `lib/cart.ts`.',
      'Ask @dana about @types/node and `next/font.js`.',
      'Write the plan to `docs/plan.md`.',
      '결과는 `docs/result.md`에 저장한다.',
      'Names look like `src/<name>.ts`, and end up in `dist/app.js`.',
      ...['```', '[a](docs/in-code.md)', '```'],
    ),
    'docs/my notes.md': '',
    'src/lib/cart.ts': '',
    'lib/other.ts': '',
    ...skill('a', 'A.', lines('See `references/gone.md`.', 'See `references/here.md` and `src/theirs.ts`.')),
    '.claude/skills/a/references/here.md': '',
  });
  expect(places('missing-file')).toEqual(['.claude/skills/a/SKILL.md:5', 'CLAUDE.md:1', 'CLAUDE.md:2', 'CLAUDE.md:3']);
});

test("missing agents and skills are found, and built-in ones and other plugins' are let be", () => {
  const { found } = scanned({
    ...agent('planner', 'skills: lost'),
    'CLAUDE.md': lines(
      'Use the `planer` agent, or the `planner` agent.',
      '`deploy` 스킬을 쓴다.',
      'Use the `Explore` agent, a **fresh** agent, or the `kit:lint` skill.',
      '```',
      'Task(subagent_type="testgen")',
      '```',
    ),
  });
  expect(found('missing-component').map(({ message }) => message.match(/the (\w+ \w+),/)[1])).toEqual([
    'skill lost',
    'agent planer',
    'skill deploy',
    'agent testgen',
  ]);
  expect(found('missing-component')[1].message).toContain('Did you mean planner?');
});

test('an orchestrating skill needs an instruction file that names it', () => {
  const team = {
    ...agent('one'),
    ...agent('two'),
    ...skill('solo', 'S.', 'Ask `one`.'),
    ...skill('feature', 'F.', 'Ask `one`, then `two`.'),
  };
  expect(scanned({ ...team, 'CLAUDE.md': 'Hello.' }).found('orchestrator-unlinked')).toMatchObject([
    { name: 'feature' },
  ]);
  expect(scanned({ ...team, 'CLAUDE.md': '기능 요청에는 /feature를 쓴다.' }).found('orchestrator-unlinked')).toEqual(
    [],
  );
});

test('a comment is a hidden rule only if it commands', () => {
  const { places } = scanned({
    'CLAUDE.md': lines(
      ...['<!-- Never push to main. -->', '<!--', '커밋 전에 반드시 테스트', '-->', '<!-- For the React files -->'],
      ...[
        '<!-- Generated. Do not edit this block. -->',
        '<!-- anchor: NEVER-GUESS -->',
        '`<!-- Always -->`',
        '```',
        '<!-- Always -->',
        '```',
      ],
    ),
  });
  expect(places('hidden-rule')).toEqual(['CLAUDE.md:1', 'CLAUDE.md:2']);
});

test('hooks that are missing or idle are found, and those that only a shell could place are let be', () => {
  const { found } = scanned({
    '.claude/settings.json': hooks(
      'Stop',
      ...[
        '"$CLAUDE_PROJECT_DIR"/h/gone.sh',
        'python3 h/lost.py',
        'h/idle.sh',
        'python h/idle.py',
        'exit 0',
        'h/busy.sh',
      ],
      ...['$TOOLS/x.sh', 'cd web && ./y.sh', 'node_modules/.bin/lint', 'npx @acme/check', '~/bin/mine.sh', 'jq .'],
    ),
    'h/idle.sh': '#!/bin/bash\nset -euo pipefail\nINPUT=$(cat)\n# TODO: check\nexit 0\n',
    'h/idle.py': '"""Checks."""\nimport sys\nsys.exit(0)\n',
    'h/busy.sh': '#!/bin/bash\nprettier -w . # quietly\nexit 0\n',
  });
  expect(found('hook-script-missing').map(({ name }) => name)).toEqual(['Stop:gone.sh', 'Stop:lost.py']);
  expect(
    found('hook-does-nothing')
      .map(({ name }) => name)
      .sort(),
  ).toEqual(['Stop:exit', 'Stop:idle.py', 'Stop:idle.sh']);
});

test('agents: tools, model, and reviewers that can write', () => {
  const { found } = scanned({
    ...agent('bare', ''),
    ...agent('code-reviewer', 'model: opus\ntools:\n  - Read\n  - Edit'),
    ...agent('auditor', 'model: inherit'),
    ...agent('verifier', 'model: opus\ndisallowedTools: Write, Edit'),
    ...agent('review-fixer', 'model: opus\ntools: Edit'),
    '.codex/agents/critic.toml': 'name = "critic"\ndescription = "Judges."',
  });
  const names = (rule: string) => found(rule).map(({ name }) => name);
  expect(names('agent-without-tools')).toEqual(['auditor', 'bare']);
  expect(names('agent-without-model')).toEqual(['bare']);
  expect(names('reviewer-can-write')).toEqual(['auditor', 'code-reviewer']);
});

test('a trigger miss needs enough sessions by hand in this project, and none by the model', () => {
  const { inventory } = scanned({
    ...skill('typed'),
    ...skill('both'),
    ...skill('rare'),
    '.claude/skills/manual/SKILL.md': defined('disable-model-invocation: true'),
  });
  const use = (name: string, byHand: number, byModel = 0, project = 'shop') => ({
    name,
    byHand,
    byModel,
    project,
    person: null,
  });
  const { findings } = checkInventory(inventory, {}, [
    use('typed', 5),
    use('both', 9, 1),
    use('rare', 4),
    use('rare', 9, 0, 'other'),
    use('manual', 9),
  ]);
  expect(findings.filter(({ rule }) => rule === 'trigger-miss')).toMatchObject([{ name: 'typed' }]);
});

test.each([
  ['agent', 'kit:securityReviewer', 'verifier'],
  ['agent', 'qa-engineer', 'verifier'],
  ['agent', 'preview-builder', null],
  ['agent', 'review-policy-author', null],
  ['hook', 'PreToolUse:protect-prod.sh', 'guard'],
  ['hook', 'PostToolUse:audit-log.sh', null],
  ['skill', 'review-kit:format', null],
] as const)('the role of %s %s is %s', (kind, name, role) => {
  expect(roleByName(kind, name)).toBe(role);
});
