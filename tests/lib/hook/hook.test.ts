import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { HOOK_EVENTS } from '@/collectors/claude-code/hook-events';
import { spoolIn } from '@/collectors/runtime/spool';
import { hookCommand, statusCommand } from '@/lib/connect/commands';
import { packageFile } from '@/lib/core/package-files';
import { VERSION } from '@/lib/core/version';
import { installScript } from '@/lib/hook/install';
import { recordedHooks, runInShell, SILENT, spooledFiles } from '../../support/hooks';
import { Installation } from '../../support/installation';
import { scratchFolder } from '../../support/scratch';

const EVENT = { hook_event_name: 'PostCompact', session_id: 's', trigger: 'auto', compact_summary: 'MARKER' };
const [STATUS] = recordedHooks('status-line');
const readJson = (file: string) => JSON.parse(fs.readFileSync(file, 'utf8'));

function installed() {
  const folder = path.join(scratchFolder(), `it's "our" $HOME folder`);
  fs.mkdirSync(folder);
  const runner = { node: process.execPath, script: installScript(folder) };
  return { folder, runner, hook: hookCommand(runner, 'claude-code', true) };
}

describe('the hook', () => {
  test('writes one private, stripped file for each event, even for identical ones', () => {
    const { folder, hook } = installed();
    const since = Date.now();
    for (const _ of [1, 2]) expect(runInShell(hook, EVENT)).toEqual(SILENT);
    const files = spooledFiles(folder);
    const [first, second] = files.map(readJson);
    expect(first.payload).toEqual({ hook_event_name: 'PostCompact', session_id: 's', trigger: 'auto' });
    expect(first.id).not.toBe(second.id);
    expect(first.at).toBeGreaterThanOrEqual(since);
    expect([spoolIn(folder), ...files].map((file) => fs.statSync(file).mode & 0o777)).toEqual([0o700, 0o600, 0o600]);
  });

  test('is silent and succeeds on bad input, with no spool to write to, and once its script is gone', () => {
    const { folder, runner, hook } = installed();
    const bare = (client: string, input) =>
      runInShell(`"$N" "$S" ${client}`, input, { N: runner.node, S: runner.script });
    for (const input of ['', 'MARKER{', '["MARKER"]', 'null']) expect(bare('claude-code', input)).toEqual(SILENT);
    expect(bare('no-such-client', EVENT)).toEqual(SILENT);
    expect(spooledFiles(folder).map((file) => readJson(file).payload)).toEqual([{}, {}, {}]);

    fs.rmSync(spoolIn(folder), { recursive: true });
    fs.writeFileSync(spoolIn(folder), '');
    expect(bare('claude-code', EVENT)).toEqual(SILENT);
    fs.rmSync(folder, { recursive: true });
    expect(runInShell(hook, EVENT)).toEqual(SILENT);
  });

  test('takes all of an event of over 64 MiB, and leaves an empty one to be counted', () => {
    const { folder, hook } = installed();
    expect(runInShell(hook, { ...EVENT, compact_summary: 'x'.repeat(2 ** 26) })).toEqual(SILENT);
    expect(spooledFiles(folder).map((file) => readJson(file).payload)).toEqual([{}]);
  });

  test.each(['codex', 'gemini'])('detaches from %s without losing a large event', async (client) => {
    const { folder, runner } = installed();
    const event = { hook_event_name: 'SessionStart', prompt: 'MARKER %s \\n'.repeat(200_000), session_id: 's' };
    expect(runInShell(hookCommand(runner, client, false), event)).toEqual(SILENT);
    const file = await vi.waitUntil(() => spooledFiles(folder)[0], { timeout: 20_000 });
    expect(readJson(file).payload.session_id).toBe('s');
    expect(fs.readFileSync(file, 'utf8')).not.toContain('MARKER');
  });
});

describe('the status line', () => {
  const own = `cat; printf '\\033[1m%s' "$COLUMNS" # it's mine\necho oops >&2; exit 3`;

  test("gives the user's command its input, and the client that command's output and status", () => {
    const { folder, runner } = installed();
    const both = (input) =>
      [own, statusCommand(runner, 'claude-code', own)].map((command) => runInShell(command, input, { COLUMNS: '80' }));
    const [direct, wrapped] = both(STATUS);
    expect(wrapped).toEqual(direct);
    expect(spooledFiles(folder)).toHaveLength(1);
    expect(both('not JSON')[1].stdout).toBe('not JSON\x1b[1m80');
    fs.rmSync(folder, { recursive: true });
    expect(both(STATUS)[1]).toEqual(direct);
  });

  test('draws nothing of its own, and spools only readings that changed', () => {
    const { folder, runner } = installed();
    const costing = (total_cost_usd: number, total_duration_ms: number, session_id = 'a') =>
      runInShell(statusCommand(runner, 'claude-code'), {
        ...STATUS,
        session_id,
        cost: { total_cost_usd, total_duration_ms },
      });
    const runs = [costing(1, 1), costing(5, 1, 'b'), costing(1, 2), costing(5, 2, 'b'), costing(2, 3)];
    for (const run of runs) expect(run).toEqual(SILENT);
    expect(spooledFiles(folder).map((file) => readJson(file).payload.cost.total_cost_usd)).toEqual([1, 5, 2]);
  });
});

describe('the plugin', () => {
  const { hooks } = readJson(packageFile('plugin/hooks/hooks.json'));

  test("is listed in the marketplace, with the package's version and the events that connect sets", () => {
    const [{ name, source }] = readJson(packageFile('.claude-plugin/marketplace.json')).plugins;
    expect(readJson(packageFile(source, '.claude-plugin/plugin.json'))).toMatchObject({ name, version: VERSION });
    expect(Object.keys(hooks)).toEqual(HOOK_EVENTS);
    for (const event of HOOK_EVENTS) expect(hooks[event]).toEqual(hooks.Stop);
    expect(hooks.Stop[0].hooks[0].async).toBe(true);
  });

  test("finds the default data folder, and stands down while connect's hooks are set", async () => {
    const user = new Installation({ HARNESSMETER_DATA_DIR: undefined });
    const fire = () => {
      const env = { HOME: user.home, CLAUDE_PLUGIN_ROOT: packageFile('plugin') };
      expect(runInShell(hooks.Stop[0].hooks[0].command, EVENT, env)).toEqual(SILENT);
      return fs.readdirSync(user.home, { recursive: true }).filter((file) => `${file}`.endsWith('.hooks.json')).length;
    };
    expect(fire()).toBe(0);
    await user.run('connect', 'claude-code');
    expect(fire()).toBe(0);
    await user.run('disconnect');
    expect(fire()).toBe(1);
  });
});
