import { createHash, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { files } from '@/collectors/gemini/format';
import { historyRoots, scanRoots } from '@/collectors/runtime/scan';
import { FactSet } from '@/lib/core/fact-set';
import { recordsIn } from '../../support/json-lines';
import { scratchFolder, writeFile } from '../../support/scratch';
import { history, jsonLines, read } from '../../support/transcripts';
import { answer, CHAT, call, fileFacts, header, message, recorded, SESSION } from './support';

const callsOf = (...toolCalls: object[]) => fileFacts([header(), answer(10, { toolCalls })]);

describe('requests', () => {
  test('token kinds do not overlap', () => {
    const tokens = { input: 100, cached: 60, tool: 5, output: 20, thoughts: 7, total: 132 };
    expect(fileFacts([header(), answer(0, { tokens })]).requests).toMatchObject([
      { input: 45, cacheRead: 60, cacheWrite: 0, output: 27, reasoning: 7, prompt: 100 },
    ]);
  });

  test('removing, rewinding and restating messages neither erases nor repeats spend', () => {
    const [first, second, third] = [answer(1), answer(2), answer(3)];
    const edits = [
      { $patch: { removeIds: [first.id] } },
      { $rewindTo: second.id },
      { $set: { messages: [first, third] } },
    ];
    const { requests, skipped } = fileFacts([header(), first, second, ...edits]);
    expect(requests.map(({ input }) => input).sort()).toEqual([1, 2, 3]);
    expect(skipped).toEqual({});
  });

  test('of two headers, the one with a later start does not turn what follows into copies', () => {
    const late = header({ startTime: '2059-01-01T00:00:00Z' });
    expect(fileFacts([header(), late, answer(1)]).requests).toHaveLength(1);
    expect(fileFacts([late, header(), answer(1)]).requests).toHaveLength(1);
  });

  test('a file that is rewritten whole is read again under the same keys', () => {
    const kept = answer(2, { toolCalls: [call('glob', 'success')] });
    const file = path.join(history({ [CHAT]: [header(), answer(1), kept] }), CHAT);
    const { facts, checkpoint } = read(file);
    read(writeFile(file, jsonLines([header(), kept, answer(3), answer(4)])), checkpoint, facts);
    expect(facts.take()).toMatchObject({ requests: { length: 4 }, toolCalls: { length: 1 } });
  });

  test("an older version's document gives what its migrated lines give", () => {
    const messages = [message('user'), answer(1, { toolCalls: [call('glob', 'success')] }), message('info'), answer(2)];
    const file = path.join(scratchFolder(), CHAT.slice(0, -1));
    const { facts, checkpoint } = read(writeFile(file, JSON.stringify(header({ messages }), null, 2)));
    const migrated = fileFacts([header(), ...messages]);
    expect(migrated.requests).toHaveLength(2);
    expect({ ...facts.take(), skipped: checkpoint.skipped }).toEqual(migrated);
  });

  test('a bad message in a document is reported, and the others are read', () => {
    const { requests, skipped } = fileFacts([header({ messages: [answer(-1), answer(2)] })], CHAT.slice(0, -1));
    expect(requests).toMatchObject([{ input: 2 }]);
    expect(Object.keys(skipped)).toEqual([expect.stringContaining('negative')]);
  });

  test('messages imported from another session are not paid for again', () => {
    const copy = answer(1, { timestamp: '2026-12-01T00:00:00Z', toolCalls: [call('glob', 'success')] });
    expect(fileFacts([header(), copy, answer(2)])).toMatchObject({ requests: [{ input: 2 }], toolCalls: [] });
  });

  test('sibling subagents with the same counts and call ids stay apart', () => {
    const reply = answer(1, { toolCalls: [call('glob', 'success')] });
    const facts = new FactSet();
    for (const id of [randomUUID(), randomUUID()]) {
      facts.addAll(
        fileFacts([header({ sessionId: id, kind: 'subagent' }), reply], `tmp/shop/chats/${SESSION}/${id}.jsonl`),
      );
    }
    const two = [{ session: SESSION }, { session: SESSION }];
    expect(facts.take()).toMatchObject({ requests: two, toolCalls: two });
  });

  test('reading on from every line gives what reading at once gives', () => {
    const [source] = scanRoots([recorded('home')]).files.sort((a, b) => b.sizeBytes - a.sizeBytes);
    const file = writeFile(path.join(scratchFolder(), CHAT), '');
    const facts = new FactSet();
    let checkpoint = null;
    for (const record of recordsIn(source.path)) {
      fs.appendFileSync(file, jsonLines([record]));
      ({ checkpoint } = read(file, checkpoint, facts));
    }
    expect(facts.take()).toEqual(read(file).facts.take());
    expect(checkpoint.skipped).toEqual({});
  });
});

describe('tool calls', () => {
  test.each([
    ['error', 'Tool execution blocked: not here', 'blocked'],
    ['error', 'Agent execution stopped by hook: no', 'blocked'],
    ['error', 'Tool execution denied by policy.', 'denied'],
    ['error', 'params/limit must be number', 'invalidInput'],
    ['error', 'grep says: Tool "x" not found', 'failed'],
    ['cancelled', '[Operation Cancelled] Reason: User denied execution.', 'denied'],
    ['cancelled', undefined, 'interrupted'],
    ['awaiting_approval', undefined, 'noResult'],
  ])('%s with %j is %s', (status, error, outcome) => {
    expect(callsOf(call('glob', status, { error })).toolCalls).toMatchObject([{ outcome }]);
  });

  test.each([
    ['Output: no\nExit Code: 2\nSignal: (none)\nBackground PIDs: (none)\nProcess Group PGID: 7', 'failed'],
    ['Output: yes\nExit Code: 0\nSignal: (none)', 'ok'],
    ['Output: a log\nExit Code: 1\nand more of it\nProcess Group PGID: 7', 'ok'],
  ])('a command that gives %j is %s', (output, outcome) => {
    expect(callsOf(call('run_shell_command', 'success', { output })).toolCalls).toMatchObject([{ outcome }]);
  });

  test("a sibling's result is not taken for the call's own", () => {
    const [unknown, missing] = [
      call('a', 'error', { error: 'Tool "a" not found' }),
      call('b', 'error', { error: 'no' }),
    ];
    const result = [...unknown.result, ...missing.result];
    expect(callsOf({ ...missing, result }).toolCalls).toMatchObject([{ outcome: 'failed' }]);
  });

  test('a call that stays scheduled ends with the answer given to the model', () => {
    const { result, ...scheduled } = call('replace', 'scheduled', { error: "Unauthorized tool call: 'replace'" });
    const stranger = call('glob', 'error', { error: 'no' }).result;
    const records = [answer(1, { toolCalls: [scheduled] }), message('user', { content: [...result, ...stranger] })];
    expect(fileFacts([header(), ...records]).toolCalls).toMatchObject([{ tool: 'replace', outcome: 'unknownTool' }]);
  });

  test.each([
    ['mcp_my_db_run_query', 'run_query (my_db MCP Server)', 'mcp__my_db__run_query'],
    ['mcp_db_run_query', 'mcp_db_run_query', 'mcp__db__run_query'],
    ['mcp_db_query', 'query (mcp_db MCP Server)', 'mcp__mcp_db__query'],
    ['query', 'query (db MCP Server)', 'mcp__db__query'],
    ['db__query', 'query (db MCP Server)', 'mcp__db__query'],
    ['read_file(path="a secret")', '', 'read_file'],
  ])('%s shown as %j is %s', (name, displayName, tool) => {
    expect(callsOf(call(name, 'success', {}, { displayName })).toolCalls).toMatchObject([{ tool }]);
  });

  test.each([
    ['activate_skill', { args: { name: 'deploy' } }, { kind: 'skill', name: 'deploy', builtIn: false }],
    ['activate_skill', { args: { name: 'skill-creator' } }, { kind: 'skill', builtIn: true }],
    ['codebase_investigator', { agentId: 'a' }, { kind: 'agent', name: 'codebase_investigator', builtIn: true }],
  ])('%s with %j is a use', (name, more, use) => {
    expect(callsOf(call(name, 'success', {}, more)).componentUses).toMatchObject([use]);
  });

  test("a subagent's subagent is named, under its parent", () => {
    const spawn = call('invoke_agent', 'success', {}, { args: { agent_name: 'tester' }, agentId: 'child' });
    const records = [header({ sessionId: 'middle', kind: 'subagent' }), answer(1, { toolCalls: [spawn] })];
    expect(fileFacts(records, `tmp/shop/chats/${SESSION}/middle.jsonl`).threads).toContainEqual(
      expect.objectContaining({ session: SESSION, thread: 'child', agent: 'tester', parent: 'middle' }),
    );
  });
});

describe('compressions', () => {
  const said = (text: string) => message('user', { content: [{ text }] });
  const summary = () => said('<state_snapshot>a</state_snapshot>');
  const reopen = { $set: { sessionId: SESSION } };

  test.each([
    ['two with the same summary', [reopen, summary(), answer(1), reopen, summary()], 2],
    ['a summary written again by another edit', [reopen, summary(), reopen, said('go on'), summary()], 1],
    ['a summary after a remark', [reopen, said('<session_context>'), said('Here: <state_snapshot>')], 1],
    ["a subagent's, which reopens nothing", [said('```xml\n<state_snapshot>')], 1],
    ['a prompt that mentions the tag', [said('what is <state_snapshot>?')], 0],
  ])('%s', (_, records, total) => {
    expect(fileFacts([header(), ...records]).compactions).toHaveLength(total);
  });
});

describe('folders', () => {
  test("a project without a note is found by its hash in the home's list", () => {
    const projectHash = createHash('sha256').update('/src/api').digest('hex');
    const home = history({ [CHAT]: [header({ projectHash })] });
    writeFile(path.join(home, 'projects.json'), JSON.stringify({ projects: { '/src/web': 'web', '/src/api': 'api' } }));
    expect(read(path.join(home, CHAT)).facts.take().sessions).toMatchObject([{ project: 'api' }]);
  });

  test('the home can be moved', () => {
    expect(files.defaultRoots({}, '/home/a')).toEqual([path.resolve('/home/a/.gemini/tmp')]);
    expect(files.defaultRoots({ GEMINI_CLI_HOME: '/job' }, '/home/a')).toEqual([path.resolve('/job/.gemini/tmp')]);
  });

  test("of a Gemini home, or a user's, only the chats are opened", () => {
    const chats = [CHAT, CHAT.slice(0, -1), `tmp/shop/chats/${SESSION}/agent.json`];
    const others = ['settings.json', 'oauth_creds.json', 'tmp/shop/logs.json', 'tmp/shop/checkpoint-a.json'];
    const home = history(Object.fromEntries([...chats, ...others].map((file) => [`.gemini/${file}`, [{}]])));
    for (const given of [home, path.join(home, '.gemini')]) {
      const found = scanRoots(historyRoots(given)).files.map((file) => file.path);
      expect(found.sort()).toEqual(chats.map((file) => path.join(home, '.gemini', file)).sort());
    }
  });
});
