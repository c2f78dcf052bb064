import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { connectionStates } from '@/lib/cli/connections';
import { Document } from '@/lib/connect/document';
import { scriptIn } from '@/lib/hook/install';
import { recordedHooks, runInShell, SILENT } from '../../support/hooks';
import { Installation } from '../../support/installation';
import { scratchFolder, writeFile } from '../../support/scratch';

const CLAUDE = '.claude/settings.json';
const CODEX = '.codex/config.toml';
const CODEX_HOOKS = '.codex/hooks.json';
const GEMINI = '.gemini/settings.json';
const HERE = 'http://127.0.0.1:4318';
const THEIR_HOOK = { hooks: [{ type: 'command', command: 'notify --key SECRET' }] };
const THEIRS = {
  [CLAUDE]: `{
    "env": { "API_KEY": "SECRET", "OTEL_LOG_USER_PROMPTS": "1" },
    "hooks": { "Stop": [${JSON.stringify(THEIR_HOOK)}], "PostCompact": [] },
    "statusLine": { "type": "command", "command": "echo 'mine' # SECRET", "padding": 2 }
}`,
  [CODEX]: '# mine\nmodel = "gpt-5.5" # why\n\n[mcp_servers.stock]\nenv = { KEY = "SECRET" }\n',
  [GEMINI]: '{\r\n\t// mine\r\n\t"telemetry": { "logPrompts": true } // why\r\n}\r\n',
};

class User extends Installation {
  constructor(files: Record<string, string> = THEIRS, env = {}) {
    // An empty PATH, so that no client of this machine is found.
    super({ PATH: scratchFolder(), ...env });
    for (const [name, text] of Object.entries(files)) writeFile(this.at(name), text);
  }
  at = (name: string) => path.join(this.home, name);
  text = (name: string) => fs.readFileSync(this.at(name), 'utf8');
  values = (name: string) => new Document(this.text(name), name === CODEX ? 'toml' : 'jsonc').values;
  edit = (name: string, from: string, to: string) => writeFile(this.at(name), this.text(name).replace(from, to));
  states = (url = HERE) => connectionStates(this.dataDir, url, this.env, this.home);
  /** Every file of the clients. */
  files() {
    const names = fs.readdirSync(this.home, { recursive: true, encoding: 'utf8' });
    const own = names.filter((name) => name.startsWith('.') && fs.statSync(this.at(name)).isFile());
    return Object.fromEntries(own.map((name) => [name, this.text(name)]));
  }
}

test('connect adds to what is there, prints no secret, is idempotent, and disconnect restores the bytes', async () => {
  const user = new User();
  const dry = await user.run('connect', '--dry-run');
  expect(dry.stdout).toContain(`env.OTEL_EXPORTER_OTLP_ENDPOINT = "${HERE}"`);
  expect(user.files()).toEqual(THEIRS);
  expect(user.states()).toMatchObject(Array(3).fill({ installed: true, hooks: 'unset', telemetry: null }));

  const made = await user.run('connect');
  expect(made.stderr).toContain('/hooks');
  expect(user.values(CLAUDE)).toMatchObject({
    env: { API_KEY: 'SECRET', OTEL_LOG_USER_PROMPTS: '0' },
    hooks: { Stop: [THEIR_HOOK, { hooks: [{ async: true }] }] },
    statusLine: { padding: 2 },
  });
  expect(user.text(CODEX)).toContain(THEIRS[CODEX]);
  expect(user.values(GEMINI).telemetry).toMatchObject({ otlpEndpoint: HERE, otlpProtocol: 'http', logPrompts: false });
  expect(user.states()).toMatchObject(Array(3).fill({ hooks: 'set', telemetry: { here: true }, problems: [] }));
  expect(user.text('.claude/harnessmeter-backup/settings.json')).toBe(THEIRS[CLAUDE]);

  const connected = user.files();
  await user.run('connect');
  await user.run('disconnect', '--dry-run');
  expect(user.files()).toEqual(connected);

  await user.run('connect', '--port', '5000');
  expect(user.states('http://localhost:5000')).toMatchObject(Array(3).fill({ telemetry: { here: true } }));
  const undone = await user.run('disconnect');
  await user.run('disconnect');
  expect(user.files()).toEqual(THEIRS);
  expect(JSON.stringify([dry, made, undone])).not.toContain('SECRET');
});

describe('after the user has changed a file', () => {
  test.each([[[]], [['--port', '5000']]])('disconnect removes only ours (connected again with %j)', async (again) => {
    const [user, unconnected] = [new User(), new User()];
    await user.run('connect');
    for (const each of [user, unconnected]) {
      each.edit(CLAUDE, '"padding": 2', '"padding": 3');
      each.edit(CODEX, 'gpt-5.5', 'gpt-6');
      each.edit(GEMINI, '// mine', '"theme": "dark", // mine');
    }
    await user.run('connect', ...again);
    await user.run('disconnect');
    for (const name of [CLAUDE, CODEX]) expect(user.values(name)).toEqual(unconnected.values(name));
    for (const name of [CODEX, GEMINI]) expect(user.text(name)).toBe(unconnected.text(name));
  });

  test('telemetry that now goes elsewhere stays on, and a status line built around ours stays', async () => {
    const user = new User();
    await user.run('connect');
    user.edit(CLAUDE, HERE, 'https://otel.example');
    user.edit(CLAUDE, '"command": "{ ', '"command": "date; { ');
    const { env, statusLine } = user.values(CLAUDE);
    await user.run('connect');
    await user.run('disconnect');
    expect(user.values(CLAUDE)).toEqual({ env, statusLine, hooks: { Stop: [THEIR_HOOK], PostCompact: [] } });
  });

  test('hooks and the status line are removed even when the backup is gone', async () => {
    const user = new User();
    await user.run('connect');
    fs.rmSync(user.at('.claude/harnessmeter-backup'), { recursive: true });
    await user.run('disconnect');
    expect(user.text(CLAUDE)).not.toContain('harnessmeter');
    expect(user.values(CLAUDE).statusLine).toEqual(JSON.parse(THEIRS[CLAUDE]).statusLine);
  });
});

const COLLECTOR = 'https://me:SECRET@otel.example/SECRET?key=SECRET';
test.each([
  [CLAUDE, 'env', `{"env": {"OTEL_EXPORTER_OTLP_METRICS_ENDPOINT": "${COLLECTOR}"}}`, {}],
  [CLAUDE, 'env', '{"env": {"OTEL_LOGS_EXPORTER": "otlp"}}', {}],
  [CLAUDE, 'env', '{}', { OTEL_EXPORTER_OTLP_ENDPOINT: COLLECTOR }],
  [CODEX, 'otel', `[otel.exporter.otlp-grpc]\nendpoint = "${COLLECTOR}"\n`, {}],
  [CODEX, 'otel', '', { OTEL_EXPORTER_OTLP_LOGS_ENDPOINT: COLLECTOR }],
  [GEMINI, 'telemetry', '{"telemetry": {"enabled": true}}', {}],
  [GEMINI, 'telemetry', '{"telemetry": {"target": "gcp"}}', {}],
  [GEMINI, 'telemetry', '{"telemetry": {"outfile": "SECRET.log"}}', {}],
  [GEMINI, 'telemetry', '{}', { GEMINI_TELEMETRY_OTLP_ENDPOINT: COLLECTOR }],
])("someone's own telemetry is kept, and hooks are still set: %s %s %s %j", async (name, key, text, env) => {
  const user = new User({ [name]: text }, env);
  const before = user.values(name)[key];
  const { stdout, stderr } = await user.run('connect');
  expect(user.values(name)[key]).toEqual(before);
  expect(stderr).toContain('was left alone');
  expect(stdout + stderr).not.toContain('SECRET');
  expect(user.states().filter(({ installed }) => installed)).toMatchObject([
    { hooks: 'set', telemetry: { here: false } },
  ]);
});

test('telemetry that someone pointed here by hand keeps its protocol and headers', async () => {
  const text = `[otel]\nexporter = { otlp-http = { endpoint = "http://localhost:4318/v1/logs", protocol = "json", headers = { a = "b" } } }\n`;
  const user = new User({ [CODEX]: text });
  const server = await user.serve('--no-watch');
  user.edit(CODEX, '4318', new URL(user.url).port);
  const byHand = user.text(CODEX);
  await user.run('connect');
  await server.stop();
  expect(user.text(CODEX)).toBe(`${byHand}log_user_prompt = false\n`);
});

test('a collector on the default port is not taken for ours while no server runs', async () => {
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: 'http://localhost:4318', OTEL_LOGS_EXPORTER: 'none' };
  const user = new User({ [CLAUDE]: JSON.stringify({ env }) });
  const { stderr } = await user.run('connect');
  expect(user.values(CLAUDE).env).toEqual(env);
  expect(stderr).toContain('If that is Harnessmeter, start it');
  expect(stderr).toContain('OTEL_LOGS_EXPORTER leaves events off');
});

test.each([
  [CLAUDE, '{"env": {"KEY": "SECRET",}}'],
  [CLAUDE, '["SECRET"]'],
  [CLAUDE, '{"hooks": {"Stop": "SECRET"}}'],
  [CLAUDE, '{"env": null}'],
  [CLAUDE, '{"env": {}, "env": {}}'],
  [CODEX, 'key = SECRET'],
  [CODEX, 'otel = "SECRET"'],
  [CODEX_HOOKS, '{"hooks": SECRET'],
])('%s holding %s is left untouched, and the other clients are connected', async (name, text) => {
  const user = new User({ ...THEIRS, [name]: text });
  const { status, stdout, stderr } = await user.attempt('connect');
  expect(status).toBe(1);
  expect(stderr).toContain(`${user.at(name)} was left untouched`);
  expect(stdout + stderr).not.toContain('SECRET');
  expect(user.text(name)).toBe(text);
  expect(user.states()[2].hooks).toBe('set');
});

test('a config.toml too long to edit in good time is left untouched', async () => {
  const text = '# a comment\n'.repeat(10_001);
  const user = new User({ [CODEX]: text });
  expect((await user.attempt('connect')).stderr).toContain('it has over 10,000 lines');
  expect(user.text(CODEX)).toBe(text);
});

test('links and modes stay, a backup is private, and a read-only file is left alone', async () => {
  const user = new User({ 'dotfiles/claude.json': '{}', [GEMINI]: '{}' });
  fs.mkdirSync(user.at('.claude'));
  fs.symlinkSync('../dotfiles/claude.json', user.at(CLAUDE));
  fs.chmodSync(user.at(CLAUDE), 0o664);
  fs.chmodSync(user.at(GEMINI), 0o444);
  const modeOf = (name: string) => fs.statSync(user.at(name)).mode & 0o777;

  expect((await user.attempt('connect')).stderr).toContain('it is read-only');
  expect(user.text(GEMINI)).toBe('{}');
  expect(user.values('dotfiles/claude.json')).toHaveProperty('hooks');
  expect(modeOf('.claude/harnessmeter-backup/settings.json')).toBe(0o600);
  await user.run('disconnect');
  expect([fs.lstatSync(user.at(CLAUDE)).isSymbolicLink(), modeOf(CLAUDE), user.text(CLAUDE)]).toEqual([
    true,
    0o664,
    '{}',
  ]);
});

test('clients are found by their variables and on the path, and none is an error', async () => {
  const user = new User({});
  expect(await user.attempt('connect')).toMatchObject({ status: 1, stderr: expect.stringContaining('Found no') });
  expect((await user.attempt('connect', 'cursor')).stderr).toContain('Choose from');
  Object.assign(user.env, { CLAUDE_CONFIG_DIR: user.at('.work'), CODEX_HOME: user.at('.other') });
  fs.mkdirSync(user.at('.work'));
  writeFile(path.join(user.env.PATH, 'codex'), '');
  await user.run('connect', '--no-status-line');
  const made = Object.keys(user.files()).filter((name) => !name.includes('backup'));
  expect(made.sort()).toEqual(['.other/config.toml', '.other/hooks.json', '.work/settings.json']);
  expect(user.states()[0].statusLine).toBe(false);
  await user.run('disconnect');
  expect(user.files()).toEqual({});
});

test('hooks whose script is gone, or that write to another data folder, show as such until connected again', async () => {
  const user = new User();
  await user.run('connect', '--data-dir', user.at('old'));
  expect(user.states().map(({ hooks }) => hooks)).toEqual(Array(3).fill('elsewhere'));
  fs.rmSync(scriptIn(user.at('old')));
  expect(user.states().map(({ hooks }) => hooks)).toEqual(Array(3).fill('broken'));
  await user.run('connect');
  expect(user.states().map(({ hooks }) => hooks)).toEqual(Array(3).fill('set'));
  expect(Object.values(user.files()).join()).not.toContain(user.at('old'));
});

test('the commands that connect wrote reach the running server, through a path with spaces and quotes', async () => {
  const user = new User();
  user.env.HARNESSMETER_DATA_DIR = user.dataDir = user.at(`it's "my" data`);
  await user.serve('--no-watch');
  await user.run('connect');
  expect(user.states(user.url)).toMatchObject(Array(3).fill({ hooks: 'set', telemetry: { here: true } }));

  const { hooks, statusLine } = user.values(CLAUDE);
  const event = { hook_event_name: 'PostCompact', session_id: 's', trigger: 'manual' };
  expect(runInShell(hooks.PostCompact[0].hooks[0].command, event)).toEqual(SILENT);
  expect(runInShell(statusLine.command, recordedHooks('status-line')[0]).stdout).toBe('mine\n');
  const channels = async () => (await user.get('coverage')).rows.flatMap((row) => row.channels);
  await vi.waitUntil(async () => (await channels()).length === 2, { timeout: 20_000, interval: 200 });
  expect((await channels()).map(({ channel }) => channel).sort()).toEqual(['hooks', 'status-line']);
  expect((await user.get('compactions')).total).toBe(1);
});
