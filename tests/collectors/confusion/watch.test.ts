import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { shellJobOf } from '@/collectors/confusion/shell';
import { areSiblings, namesOverlap, purposeOf } from '@/lib/core/tools/purposes';
import { writeFile } from '../../support/scratch';
import { factsOf, history, jsonLines, line, prompt, read, toolResult, toolUse } from '../../support/transcripts';

let calls = 0;
/** A reply with one call, and its result. A result that starts with "!" is an error. */
function call(tool: string, input: object, content = 'found', reply?: string) {
  const id = `toolu_${++calls}x`;
  return [
    toolUse(id, tool, input, reply && { requestId: reply }),
    toolResult(id, { content, is_error: content.startsWith('!') }),
  ];
}
const bash = (command: string, content?: string) => call('Bash', { command, description: `try ${calls}` }, content);
const found = (...steps) =>
  factsOf(...steps.flat()).confusions.map(({ signal, fromTool, toTool }) => `${signal} ${fromTool} ${toTool}`);
const FILE = { file_path: '/home/dev/shop/src/cart.ts' };

describe('sequences', () => {
  test('a sibling counts after a failed or empty call on the same target, and only in the next reply', () => {
    const empty = () => call('Grep', { pattern: 'cart\\.ts' }, 'No files found');
    const glob = (reply?: string) => call('Glob', { pattern: '**/cart.ts' }, 'src/cart.ts', reply);
    expect(found(empty(), glob())).toEqual(['sibling-switch Grep Glob']);
    expect(found(call('Grep', { pattern: 'cart.ts' }), glob())).toEqual([]);
    expect(found(call('Grep', { pattern: 'basket' }, 'No files found'), glob())).toEqual([]);
    expect(found(empty(), bash('npm test'), glob())).toEqual([]);
    expect(found(empty(), prompt('Use Glob'), glob())).toEqual([]);
    expect(found(call('Grep', { pattern: 'cart.ts' }, 'No files found', 'req_both'), glob('req_both'))).toEqual([]);
  });

  test('reading after a failed edit is the next step, not a sibling', () => {
    expect(found(call('Edit', FILE, '!not found'), call('Read', FILE))).toEqual([]);
    expect(found(call('Edit', FILE, '!not found'), call('Write', FILE))).toEqual(['sibling-switch Edit Write']);
  });

  test('two tools that take turns count from the third call', () => {
    const turn = () => [...call('mcp__jira__get_issue', { id: 7 }), ...call('mcp__github__get_issue', { number: 7 })];
    expect(found(turn(), turn().slice(0, 2))).toEqual([]);
    expect(found(turn(), turn())).toHaveLength(2);
    const editing = () => [...call('Write', FILE), ...call('Edit', FILE)];
    expect(found(editing(), editing())).toEqual([]);
  });

  test('a loop needs the same call and result with nothing between', () => {
    const failing = () => bash('npm test', '!1 failed');
    expect(found(failing(), failing(), failing(), failing())).toEqual(['loop Bash Bash', 'loop Bash Bash']);
    expect(found(failing(), call('Edit', FILE), failing(), call('Edit', FILE), failing())).toEqual([]);
    expect(found(failing(), bash('npm test', '!2 failed'), failing())).toEqual([]);
    expect(found(...[0, 100, 200].map((offset) => call('Read', { ...FILE, offset })))).toEqual([]);
    expect(found(...[1, 2, 3].map(() => bash('sleep 30 && gh run view')))).toEqual([]);
    expect(found(...[1, 2, 3].map(() => call('mcp__browser__press_key', { key: 'Down' })))).toEqual([]);
  });
});

describe('the shell in place of a tool', () => {
  test('counts only once the tool is known to be there', () => {
    expect(found(bash('grep -rn vat src'))).toEqual([]);
    expect(found(bash('grep -rn vat src'), call('Glob', { pattern: '*.md' }))).toEqual(['shell-instead Bash Grep']);
  });

  test('goes by the tools that the request listed', () => {
    const [use, result] = bash('grep -rn vat src');
    const sentWith = (...tools: string[]) => [
      line('api-request-shape', { shapeHash: 'h', shape: { system: [], tools: tools.map((name) => ({ name })) } }),
      line('api-request', { id: 'sent', shapeHash: 'h' }),
      { ...use, requestRef: 'sent' },
      result,
    ];
    expect(found(sentWith('Bash', 'Grep'))).toEqual(['shell-instead Bash Grep']);
    expect(found(sentWith('Bash', 'Read'))).toEqual([]);
  });

  test.each([
    ['cd src && cat cart.ts | head -20', 'read'],
    ["sed -n '10,40p' cart.ts", 'read'],
    ["sed -i 's/a/b/' cart.ts", 'edit'],
    ['rg -n -t ts "a|b" src 2>/dev/null', 'search'],
    ['find . -type f -name *.ts', 'findFile'],
    ["cat > a.ts <<'EOF'\nconst a = `$(b)`;\nEOF", 'write'],
    ['cat a.ts b.ts', undefined],
    ['cat package.json | jq .name', undefined],
    ['cat /proc/meminfo', undefined],
    ['tail -n 5 cart.ts', 'read'],
    ['tail -80 app.log', undefined],
    ['grep -v test files.txt', undefined],
    ['find . -name "*.tmp" -delete', undefined],
    ["sed -i 's/a/b/' src/*.ts", undefined],
    ['cat > run.sh <<EOF\nx\nEOF\nsh run.sh', undefined],
  ])('%j replaces %s', (command, job) => {
    const reading = shellJobOf(command);
    expect(reading?.replaceable ? reading.job : undefined).toBe(job);
  });
});

test.each([
  ['mcp__a__search_issues', 'mcp__b__find_issue', true, true],
  ['mcp__a__run_query', 'mcp__b__query', true, true],
  ['mcp__filesystem__read_file', 'Read', true, true],
  ['mcp__a__get_issue', 'mcp__a__search_issues', true, false],
  ['mcp__a__list_issues', 'mcp__a__list_pull_requests', false, false],
  ['mcp__a__get_page', 'mcp__a__create_page', false, false],
  ['Grep', 'Glob', true, false],
  ['mcp__wiki__get_page', 'WebFetch', true, false],
])('%s and %s: siblings %s, alike in name %s', (a, b, siblings, alike) => {
  expect([areSiblings(purposeOf(a), purposeOf(b)), namesOverlap(purposeOf(a), purposeOf(b))]).toEqual([
    siblings,
    alike,
  ]);
});

test('descriptions overlap unless their verbs differ, and neither they nor any target is kept', () => {
  const tools = Object.entries({
    mcp__a__lookup_ticket: 'Search tickets by SECRET keyword and return matching titles',
    mcp__b__search_issues: 'Search tickets by SECRET keyword and return matching titles and ids',
    mcp__b__delete_issues: 'Delete tickets by SECRET keyword and return matching titles',
  }).map(([name, description]) => ({ name, description }));
  const records = [
    line('api-request-shape', { shapeHash: 'h', shape: { system: [{ text: 'SECRET' }], tools } }),
    ...call('Read', { file_path: '/SECRET' }, '!SECRET'),
    ...bash('cat /SECRET', 'SECRET'),
  ];
  const { facts, checkpoint } = read(path.join(history({ 'a.jsonl': records }), 'a.jsonl'));
  const taken = facts.take();
  expect(taken.toolOverlaps).toMatchObject([{ tool: 'mcp__a__lookup_ticket', other: 'mcp__b__search_issues' }]);
  expect(taken.confusions).toMatchObject([{ signal: 'sibling-switch' }]);
  expect(JSON.stringify([taken, checkpoint.state])).not.toMatch(/secret/i);
});

describe('odd and long values', () => {
  // A pattern that could match any of these in many ways would hang the reader.
  test.each([
    ['a result that is nearly an empty list', call('Grep', { pattern: 'a' }, `{${'"a":0   '.repeat(36)}!`)],
    ['a pattern of stars', call('Grep', { pattern: `a${'*'.repeat(3e6)}b` })],
    ['a here-document of spaces', bash(`cat <<${' '.repeat(3e6)}!`)],
  ])('%s is read', (_, records) => expect(factsOf(...records).toolCalls).toMatchObject([{ compared: true }]));

  test('an object of empty lists is still an empty result', () => {
    const search = (server, said) => call(`mcp__${server}__search_issues`, { query: 'vat' }, said);
    expect(found(search('a', '{ "items": [ ], "total": 0 }'), search('b'))).toHaveLength(1);
    expect(found(search('a', '{ "items": [7], "total": 1 }'), search('b'))).toEqual([]);
  });

  test('arguments nested too deeply to compare leave their request counted', () => {
    const file = path.join(history({}), 'a.jsonl');
    const nested = '['.repeat(50_000) + ']'.repeat(50_000);
    writeFile(file, jsonLines(call('mcp__a__save', { data: 'NESTED' })).replace('"NESTED"', nested));
    const { facts, checkpoint } = read(file);
    expect([facts.take().requests.length, checkpoint.skipped]).toEqual([1, {}]);
  });

  test('a result’s size stays within what can be stored', () => {
    const content = Array(400_000).fill({ type: 'image' });
    expect(factsOf(toolResult('toolu_big', { content })).toolCalls).toMatchObject([{ resultChars: 2 ** 31 - 1 }]);
  });

  test('long arguments that differ only in the middle are no loop', () => {
    const write = (n) => call('Write', { ...FILE, content: `${'a'.repeat(2000)}${n}${'z'.repeat(2000)}` });
    expect(found(write(1), write(2), write(3))).toEqual([]);
    expect(found(write(1), write(1), write(1))).toEqual(['loop Write Write']);
  });
});

test('a file read line by line, and one that repeats itself, give what one reading does', () => {
  const failing = () => bash('npm test', '!1 failed');
  const records = [
    bash('cat a.ts'),
    call('Edit', FILE, '!no'),
    call('Write', FILE),
    failing(),
    failing(),
    failing(),
  ].flat();
  const whole = factsOf(...records).confusions;
  expect(whole).toHaveLength(3);
  expect(factsOf(...records, ...records).confusions).toEqual(whole);

  const file = path.join(history({}), 'a.jsonl');
  let reading = { facts: undefined, checkpoint: null };
  for (const index of records.keys()) {
    writeFile(file, jsonLines(records.slice(0, index + 1)));
    reading = read(file, reading.checkpoint, reading.facts);
  }
  expect(reading.facts.take().confusions).toEqual(whole);
});
