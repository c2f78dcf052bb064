import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { draftDeclarations } from '@/collectors/harness/declarations/draft';
import { jsonSchema } from '@/collectors/harness/declarations/schema';
import { packageFile } from '@/lib/core/package-files';
import { agent, hooks, scanned, skill } from '../../support/scanned';

const HARNESS = {
  ...skill('release'),
  ...skill('plan-first'),
  ...agent('qa'),
  'CLAUDE.md': 'Hello.\n',
  '.claude/settings.json': hooks('PreToolUse', './guard.sh'),
  'guard.sh': 'exit 2',
  '.mcp.json': { mcpServers: { wiki: {} } },
};
const withYaml = (yaml: string, more = {}) => scanned({ ...HARNESS, ...more, 'harnessmeter.yaml': yaml });

test('the shipped JSON Schema is current: write it again with "harnessmeter scan --schema"', () => {
  expect(JSON.parse(fs.readFileSync(packageFile('harnessmeter.schema.json'), 'utf8'))).toEqual(jsonSchema());
});

describe('harnessmeter.yaml', () => {
  test('names components by kind, name, script or path', () => {
    const { declared, findings } = withYaml(`components:
  skill/release:
    reason: The model forgets the tag.
    owner: platform
    reviewed: 2026-10-01
    delete-when: &rare
      any: [{ use-rate: { below: 2% } }, { after: 2027-06-01 }]
  plan-first: { reason: Plans., delete-when: *rare }
  guard.sh: { reason: Stops force pushes., protected: true }
  .claude/agents/qa.md: { reason: Tests., delete-when: The model tests by itself. }
  CLAUDE.md: { reason: Basics. }
  wiki: { reason: Docs. }
  mcp__wiki__search: { protected: true }
`);
    expect(findings).toEqual([]);
    const deleteWhen = { any: [{ 'use-rate': { below: '2%' } }, { after: '2027-06-01' }] };
    expect(declared('release')).toMatchObject({
      owner: 'platform',
      reviewed: '2026-10-01',
      deleteWhen,
      source: { line: 2 },
    });
    expect(declared('plan-first').deleteWhen).toEqual(deleteWhen);
    expect(declared('PreToolUse:guard.sh').protected).toBe(true);
    expect(declared('qa')).toMatchObject({
      deleteWhen: null,
      proseConditions: [{ text: 'The model tests by itself.', line: 10 }],
    });
    expect(declared('mcp__wiki__search').kind).toBe('mcp-tool');
  });

  test.each([
    ['  relase: {}', 3, 'The nearest is "skill/release"'],
    ['  release:\n    reasn: x', 4, 'The nearest is "reason"'],
    ['  release: x', 3, 'must be a mapping'],
    ['  release:\n    reviewed: 01/02/2026', 4, 'write a day'],
    [
      '  release:\n    delete-when:\n      all:\n        - after: 2027-01-01\n        - use-rat: 1',
      7,
      'The nearest is "use-rate"',
    ],
    ['  release:\n    delete-when:\n      use-rate:\n        below: 5', 6, 'such as 2% or 0.02'],
    ['  agent/qa: {}', 3, 'already declared on line 2'],
    ['checks:\n  skill-lines: many', 4, 'skill-lines is not valid'],
    ['checks:\n  ignore:\n    - no-reasons', 5, 'The nearest is "no-reason"'],
  ])('reports %j with its line, and reads the rest', (mistake, line, message) => {
    const { findings, declared } = withYaml(`components:\n  qa: { reason: Tests. }\n${mistake}\n`);
    const errors = findings.filter(({ severity }) => severity === 'error');
    expect(errors).toMatchObject([{ path: 'harnessmeter.yaml', line, message: expect.stringContaining(message) }]);
    expect(declared('qa').reason).toBe('Tests.');
  });

  test('a condition with a mistake is dropped whole, and a slip in protected still protects', () => {
    const { declared } = withYaml(
      'components:\n  release:\n    delete-when: { after: 2020-01-01, use-rate: 1% }\n  qa: { protected: yes }\n  wiki: { protcted: true }\n',
    );
    expect([declared('release').deleteWhen, declared('qa').protected, declared('wiki').protected]).toEqual([
      null,
      true,
      true,
    ]);
  });

  test.each([
    ['components:\n  release:\n    reason: Because: it helps\n', 3],
    ['components:\n\trelease: {}\n', 2],
    ['components:\n  qa: {}\n  qa: {}\n', 3],
    ['components: &a\n  qa: *a\n', 1],
  ])('text that is not YAML hides no component: %j', (yaml, line) => {
    const { places, names } = withYaml(yaml);
    expect(places('invalid-declaration')).toEqual([`harnessmeter.yaml:${line}`]);
    expect(names).toHaveLength(6);
  });

  test('a name that two kinds share must be spelt out', () => {
    const { found, declarations } = withYaml('components:\n  qa: { owner: x }', skill('qa'));
    expect(found('unknown-component')[0].message).toContain('skill/qa or agent/qa');
    expect(declarations).toEqual([]);
  });
});

describe('a draft', () => {
  test('is valid, covers every component, and declares no condition', () => {
    const { text, added } = draftDeclarations(scanned(HARNESS).inventory, null);
    const { declarations, findings, declared } = withYaml(text);
    expect([added, declarations.length]).toEqual([6, 6]);
    expect(declarations.filter(({ deleteWhen }) => deleteWhen)).toEqual([]);
    expect(declared('PreToolUse:guard.sh').protected).toBe(true);
    expect(findings.filter(({ rule }) => rule !== 'no-reason')).toEqual([]);
    const uncommented = withYaml(text.replaceAll('  # delete-when', '  delete-when'));
    expect(uncommented.declarations.filter(({ deleteWhen }) => deleteWhen)).toHaveLength(4);
  });

  test('suggests for a hook a wait that ends, and no rate that takes years to prove', () => {
    const hooks = { PostToolUse: [{ hooks: [{ type: 'command', command: 'node remind.js' }] }] };
    const { inventory } = scanned({ '.claude/settings.json': JSON.stringify({ hooks }) });
    expect(draftDeclarations(inventory, null).text).toContain('# delete-when: { days-unused: 90 }');
  });

  test('adds to what is there, and leaves a broken file alone', () => {
    const mine = '# Ours.\ncomponents:\n  release:\n    reason: Tags. # Keep.\n';
    const { text, added } = draftDeclarations(withYaml(mine).inventory, mine);
    expect([text.startsWith(mine), added]).toEqual([true, 5]);
    expect(draftDeclarations(withYaml(text).inventory, text)).toEqual({ text, added: 0 });
    expect(() => draftDeclarations(scanned(HARNESS).inventory, 'a: [')).toThrow('was left as it is');
  });
});

describe('prose', () => {
  const conditions = (files: object) =>
    scanned({ ...HARNESS, ...files }).declarations.flatMap(({ name, proseConditions }) =>
      proseConditions.map(({ text }) => `${name}: ${text}`),
    );

  test("an ADR's condition belongs to its subject, and not to what the condition mentions", () => {
    const { declarations } = scanned({
      ...HARNESS,
      'docs/adr/0003-plan.md':
        '# Add the plan-first skill\n\nDate: 2026-03-04\n\n## Context\n\nThe model edits\nbefore it reads.\n\nMore.\n\n## Deletion condition\n\n- The `qa` agent finds nothing for a month.\n\n## Consequences\n\nSlower.\n',
    });
    expect(declarations).toMatchObject([
      {
        name: 'plan-first',
        reason: 'The model edits before it reads.',
        proseConditions: [
          {
            text: 'The `qa` agent finds nothing for a month.',
            path: 'docs/adr/0003-plan.md',
            line: 12,
            written: '2026-03-04',
          },
        ],
      },
    ]);
  });

  test('Korean records, several to a file, with labels for headings', () => {
    const records =
      '# 결정 기록\n\n## ADR-1: 강제 푸시 차단\n\n- **결정**: guard.sh를 추가한다.\n- **삭제 조건**: 3개월간 차단이 없을 때\n- **비고**: 없음\n\n## ADR-2: 품질\n\n### 결정\n\nqa 에이전트를 둔다.\n\n### 삭제 조건 (Build to Delete)\n\n모델이 스스로 검증할 때\n';
    expect(conditions({ 'docs/ADR.md': records })).toEqual([
      'PreToolUse:guard.sh: 3개월간 차단이 없을 때',
      'qa: 모델이 스스로 검증할 때',
    ]);
  });

  test('records about other things, superseded ones and templates declare nothing', () => {
    expect(
      conditions({
        'adr/1.md': '# Orders\n\nWe release weekly.\n\n## 삭제 조건\n\n90일이 지난 주문\n',
        'adr/2.md': '# `release`\n\n## Status\n\nSuperseded by 5\n\n## Deletion condition\n\nNever.\n',
        'adr/3.md': '# `release`\n\n## Deletion condition\n\nTBD\n',
        'docs/api.md': '# `release`\n\n## Deletion condition\n\nAfter a year.\n',
      }),
    ).toEqual([]);
  });

  test.each([['날짜 | 변경 내용 | 대상 | 사유'], ['Date | Change | Target | Reason']])(
    'a change table headed %s gives each target its first reason',
    (head) => {
      const table = `| ${head} |\n|---|---|---|---|\n| 2026-04-05 | Start | release | - |\n| 2026-05-01 | Tune | qa | Too slow |\n| 2026-04-07 | Add | agents/qa.md, skills/plan-first | 품질 \\| 검증 부족 |\n`;
      const { declarations } = scanned({
        ...HARNESS,
        'CLAUDE.md': `# Shop\n\n${table}`,
        'harnessmeter.yaml': 'components: { plan-first: { reason: Mine. } }',
      });
      expect(declarations).toMatchObject([
        { name: 'plan-first', reason: 'Mine.' },
        { name: 'qa', reason: '품질 | 검증 부족', source: { path: 'CLAUDE.md', line: 7 } },
      ]);
    },
  );
});
