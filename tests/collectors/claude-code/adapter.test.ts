import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scanRoots } from '@/collectors/runtime/scan';
import { batchSchema } from '@/lib/core/batch';
import { FactSet } from '@/lib/core/fact-set';
import { fixture } from '../../support/samples';
import { scratchFolder, writeFile } from '../../support/scratch';
import {
  attachment,
  factsOf,
  jsonLines,
  line,
  prompt,
  read,
  reply,
  toolResult,
  toolUse,
} from '../../support/transcripts';

describe('tool outcomes in versions that mark none', () => {
  test.each([
    ['<tool_use_error>Error: No such tool available: ReadFile</tool_use_error>', 'unknownTool'],
    ['<tool_use_error>InputValidationError: Read failed', 'invalidInput'],
    ['PreToolUse:Bash hook error: [guard.sh]: no', 'blocked'],
    ['Bash operation blocked by hook:\n- no', 'blocked'],
    ["The user doesn't want to proceed with this tool use.", 'denied'],
    ['Claude requested permissions to write to a.txt', 'denied'],
    ['Permission to use Bash with command rm x has been denied.', 'denied'],
    ['[Request interrupted by user for tool use]', 'interrupted'],
    ['Exit code 1\nError: No such tool available: grep found this', 'failed'],
  ])('%j is %s', (content, outcome) => {
    expect(factsOf(toolUse('t', 'Bash'), toolResult('t', { is_error: true, content })).toolCalls).toMatchObject([
      { outcome },
    ]);
  });

  test('a message that was not delivered failed, and a call that never returned has no result', () => {
    const undelivered = toolResult('t1', {}, { toolUseResult: { success: false } });
    expect(factsOf(toolUse('t1', 'SendMessage'), undelivered, toolUse('t2', 'Bash')).toolCalls).toMatchObject([
      { outcome: 'failed' },
      { outcome: 'noResult' },
    ]);
  });
});

describe('version 1.0', () => {
  test('interleaved inline subagents become threads, named by the calls that started them', () => {
    const inline = (uuid, parentUuid) => ({ isSidechain: true, uuid, parentUuid });
    const { requests, threads } = factsOf(
      toolUse('t1', 'Task', { subagent_type: 'reviewer', prompt: 'review it' }),
      toolUse('t2', 'Task', { prompt: 'find it' }),
      ...[prompt('find it', inline('b', null)), prompt('review it', inline('a', null))],
      ...[reply('a1', inline('a1', 'a')), reply('b1', inline('b1', 'b')), reply('a2', inline('a2', 'a1'))],
    );
    expect(requests.map(({ thread }) => thread)).toEqual(['a', 'a', 'b', '', '']);
    expect(threads).toMatchObject([
      { thread: 'a', agent: 'reviewer' },
      { thread: 'b', agent: 'general-purpose' },
    ]);
  });

  test('a summary is a compaction only when no boundary came before it', () => {
    const summary = () => prompt('summary', { isCompactSummary: true, version: '1.0.30' });
    const boundary = line('system', { subtype: 'compact_boundary', compactMetadata: { trigger: 'auto' } });
    expect(factsOf(summary(), boundary, summary()).compactions).toHaveLength(2);
  });
});

describe('components', () => {
  test("a slash invocation is a use, but the client's own commands and quoted ones are not", () => {
    const invocation = '<command-message>ship</command-message>\n<command-name>/team:ship</command-name>';
    const lines = [prompt(invocation), prompt('<command-name>/clear</command-name>'), prompt(`see ${invocation}`)];
    expect(factsOf(...lines).componentUses).toMatchObject([{ kind: 'command', name: 'team:ship' }]);
  });

  test('a slash invocation copied into a fork stays with the session that sent its request', () => {
    const invocation = prompt('<command-message>ship</command-message><command-name>/ship</command-name>');
    const original = factsOf(invocation, line('api-request', { id: 'q1' }), reply('r1', { requestRef: 'q1' }));
    const fork = factsOf(
      ...[invocation, reply('r1'), line('api-request', { id: 'q2' })].map((copy) => ({ ...copy, sessionId: 'a' })),
    );
    expect(new FactSet().addAll(fork).addAll(original).take().componentUses).toMatchObject([{ session: 'session-a' }]);
  });

  test("the echo of the model's own call is not a second use", () => {
    const echo = prompt(
      '<command-message>The "pdf" skill is running</command-message>\n<command-name>pdf</command-name>',
    );
    expect(factsOf(toolUse('t', 'Skill', { command: 'pdf' }), echo).componentUses).toMatchObject([{ kind: 'skill' }]);
  });

  test('neither a garbled tool name nor a bullet in a description brings content along', () => {
    const listing = attachment({
      type: 'skill_listing',
      skillCount: 1,
      content: '- deploy: Covers\n- acme-merger: all',
    });
    const facts = factsOf(toolUse('t', 'Bash cat /etc/app.env</arg_value>'), listing);
    expect(facts).toMatchObject({ toolCalls: [{ tool: 'Bash' }], listings: [] });
  });

  test('a listing without names is read from its text', () => {
    const content = '- deploy: Ships it.\nTRIGGER when: asked\n- dev:triage: Sorts.\n- bare';
    expect(factsOf(attachment({ type: 'skill_listing', content })).listings[0].components).toMatchObject([
      { name: 'deploy', chars: 40 },
      { name: 'dev:triage', chars: 21 },
      { name: 'bare', chars: 7 },
    ]);
  });

  test("a server's instructions and its tools name the same server", () => {
    const { listings } = factsOf(
      attachment({ type: 'mcp_instructions_delta', addedNames: ['claude.ai Mail'], addedBlocks: ['x'] }),
      attachment({ type: 'deferred_tools_delta', addedNames: ['WebFetch', 'mcp__claude_ai_Mail__send'] }),
    );
    const names = listings.flatMap(({ components }) => components.map(({ name }) => name));
    expect(names.sort()).toEqual(['claude_ai_Mail', 'claude_ai_Mail', 'mcp__claude_ai_Mail__send']);
  });
});

describe('projects', () => {
  const projectOf = (...directories) => factsOf(...directories.map((cwd) => reply(cwd, { cwd }))).sessions[0].project;

  test.each([
    ['/srv/none/shop/.claude/worktrees/fix-12/core', 'shop'],
    ['/srv/none/shop/.worktrees/fix', 'shop'],
    ['C:\\Users\\dev\\shop\\.claude\\worktrees\\a', 'shop'],
    ['/srv/none/müller shop/', 'müller shop'],
  ])('%s belongs to %s', (cwd, project) => {
    expect(projectOf(cwd)).toBe(project);
  });

  test('a session stays with the project that it started in', () => {
    expect(projectOf('/srv/none/shop', '/srv/none/api')).toBe('shop');
  });

  test("a worktree anywhere on disk, and a folder inside it, belong to the repository's project", () => {
    const folder = scratchFolder();
    const git = (...args) =>
      execFileSync('git', args, { cwd: folder, env: { PATH: process.env.PATH, HOME: folder }, stdio: 'pipe' });
    git('init', 'shop');
    git('-C', 'shop', '-c', 'user.name=t', '-c', 'user.email=t@example.com', 'commit', '--allow-empty', '-m', 'start');
    git('-C', 'shop', 'worktree', 'add', '../elsewhere');
    git('-C', 'shop', 'worktree', 'add', '../.worktrees/beside');
    git('clone', '--bare', 'shop', 'api.git');
    git('-C', 'api.git', 'worktree', 'add', '../feature');
    const directories = ['shop/src', 'elsewhere', '.worktrees/beside/src', 'feature'];
    expect(directories.map((directory) => projectOf(path.join(folder, directory)))).toEqual([
      'shop',
      'shop',
      'shop',
      'api',
    ]);
  });
});

describe('on recorded lines', () => {
  const records = scanRoots([fixture()])
    .files.flatMap((file) => fs.readFileSync(file.path, 'utf8').trim().split('\n'))
    .map((text) => JSON.parse(text));
  const file = path.join(scratchFolder(), 'a.jsonl');
  const batchFrom = (lines) => {
    const { facts, checkpoint } = read(writeFile(file, jsonLines(lines)));
    return { facts: facts.take(), checkpoints: [checkpoint] };
  };

  test('whatever replaces any field, the facts are valid and no record breaks the reader', () => {
    const odd = fc.constantFrom(null, -1, 0.5, 1e300, '', '\0\ud800', 'x'.repeat(999), [], [null], {}, true, 'mcp__');
    fc.assert(
      fc.property(
        fc.nat(records.length - 30),
        fc.infiniteStream(fc.nat(11)),
        fc.infiniteStream(odd),
        (start, dice, values) => {
          const damage = (key, value) => (key !== '' && dice.next().value === 5 ? values.next().value : value);
          const batch = batchFrom(
            records.slice(start, start + 30).map((record) => JSON.parse(JSON.stringify(record), damage)),
          );
          batchSchema.parse(batch);
          expect(batch.checkpoints[0].skipped).not.toHaveProperty('a record of an unexpected shape');
        },
      ),
      { numRuns: 300 },
    );
  });

  test('no content reaches the facts or the saved state', () => {
    const CONTENT =
      /^(content|text|thinking|prompt|command|args|description|file_path|query|pattern|stdout|stderr|message|formatted|summary|\w+Title|\w*[sS]tring|addedLines|addedBlocks)$/;
    const mark = (value) => (typeof value === 'string' ? `${value} SECRET` : value);
    const marked = JSON.parse(JSON.stringify(records), (key, value) =>
      CONTENT.test(key) ? (Array.isArray(value) ? value.map(mark) : mark(value)) : value,
    );
    const batch = batchFrom(marked);
    expect(JSON.stringify(marked).split('SECRET').length).toBeGreaterThan(500);
    expect(batch.facts.requests.length).toBeGreaterThan(100);
    expect(JSON.stringify(batch)).not.toContain('SECRET');
  });
});

test('our own hook is no component, but one that runs beside it is', () => {
  const ours = "node '/data/harnessmeter-hook.cjs' claude-code";
  const plugin = JSON.parse(fs.readFileSync('plugin/hooks/hooks.json', 'utf8')).hooks.Stop[0].hooks[0].command;
  const usesAfter = (...commands) =>
    factsOf(line('system', { subtype: 'stop_hook_summary', hookInfos: commands.map((command) => ({ command })) }))
      .componentUses;
  expect(usesAfter(ours, plugin)).toEqual([]);
  expect(usesAfter(ours, 'notify')).toMatchObject([{ kind: 'hook', name: 'Stop' }]);
});

test.each([
  ['Code Reviewer', 'Code Reviewer'],
  ['Explore the folder that holds SECRET', 'Explore'],
])('the subagent type %j is stored as %j', (given, name) => {
  expect(factsOf(toolUse('t', 'Agent', { subagent_type: given })).componentUses).toMatchObject([{ name }]);
});
