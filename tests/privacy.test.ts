// A marker goes into the content of every recorded source, and everything is sent the way that users send it.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { importFiles } from '@/collectors/runtime/import-files';
import { packageFile } from '@/lib/core/package-files';
import { scriptIn } from '@/lib/hook/install';
import { spooledFiles } from './support/hooks';
import { Installation } from './support/installation';
import { recordedBodies } from './support/live';
import { scratchFolder, writeFile } from './support/scratch';
import { jsonLines } from './support/transcripts';

const MARKER = 'ZQXMARKER';
const FIXTURES = packageFile('tests', 'fixtures');
/** Fields that hold content even when it is a single word. Any other text with a space in it is content too. */
const CONTENT =
  /(^|[._])(content|text|thinking|prompt|cmd|command|args|input|output|query|pattern|stdout|stderr|message|summary|description|\w*[sS]tring)$/;

function mark(value, key = '') {
  if (Array.isArray(value)) return value.map((item) => mark(item, key));
  if (typeof value === 'object' && value !== null) {
    // An OTLP attribute is named beside its value.
    if (typeof value.key === 'string' && value.value?.stringValue)
      return { ...value, value: { stringValue: mark(value.value.stringValue, value.key) } };
    return Object.fromEntries(Object.entries(value).map(([field, inner]) => [field, mark(inner, field)]));
  }
  // A span's name is its operation and model or tool.
  if (typeof value !== 'string' || key === 'name') return value;
  try {
    if (/^[[{]/.test(value)) return JSON.stringify(mark(JSON.parse(value), key));
  } catch {}
  return CONTENT.test(key) || /\s/.test(value) ? `${value} ${MARKER}` : value;
}

const filesIn = (folder) =>
  fs
    .readdirSync(folder, { recursive: true })
    .map((name) => path.join(folder, name))
    .filter((file) => fs.statSync(file).isFile());
const markedLines = (file) =>
  fs
    .readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => mark(JSON.parse(line)));
const holdingMarker = (folder) => filesIn(folder).filter((file) => fs.readFileSync(file).includes(MARKER));

test('no content reaches the spool, a collector request, the database or a log', async () => {
  const all = filesIn(FIXTURES);
  const histories = scratchFolder();
  for (const file of all.filter((name) => /\/(projects|sessions|chats)\/.*\.json(l|l\.record)?$/.test(name))) {
    writeFile(path.join(histories, path.relative(FIXTURES, file)), jsonLines(markedLines(file)));
  }
  const telemetry = all.flatMap(recordedBodies).filter(({ encoding }) => encoding === 'json');
  const hooks = all.flatMap((file) => {
    const client = file
      .match(/\/(claude-code)-hooks\/|\/(codex|gemini)\/(?:.*\/)?hooks\.jsonl$/)
      ?.slice(1)
      .find(Boolean);
    return client ? markedLines(file).map((payload) => ({ client, payload })) : [];
  });
  expect(holdingMarker(histories).length).toBeGreaterThan(40);
  expect(new Set(hooks.filter((hook) => JSON.stringify(hook).includes(MARKER)).map(({ client }) => client)).size).toBe(
    3,
  );

  const user = new Installation();
  await user.run('connect', 'claude-code');
  const oneOfEachKind = new Map(
    hooks.map((hook) => [`${hook.client} ${hook.payload.hook_event_name} ${hook.payload.tool_name}`, hook]),
  );
  for (const { client, payload } of oneOfEachKind.values()) {
    spawnSync(process.execPath, [scriptIn(user.dataDir), client], { input: JSON.stringify(payload), env: user.env });
  }
  expect(spooledFiles(user.dataDir)).toHaveLength(oneOfEachKind.size);
  expect(holdingMarker(user.dataDir)).toEqual([]);

  const sent = [];
  const plan = async ({ files }) => ({ pending: files.map((file) => ({ ...file, checkpoint: null })), upToDate: [] });
  await importFiles([histories], { plan, ingest: async (batch) => void sent.push(batch) }, { person: null });
  expect(sent.flatMap(({ facts }) => facts.requests).length).toBeGreaterThan(150);
  expect(JSON.stringify(sent)).not.toContain(MARKER);

  const server = await user.serve('--no-watch');
  const answers = [(await user.run('import', histories)).stderr];
  async function post(route, body) {
    const reply = await fetch(user.url + route, {
      method: 'POST',
      body: JSON.stringify(body),
      headers: { 'content-type': 'application/json' },
    });
    answers.push(await reply.text());
    expect(reply.ok, route).toBe(true);
  }
  for (const { signal, bytes } of telemetry) await post(`/v1/${signal}`, mark(JSON.parse(bytes.toString())));
  for (const { client, payload } of hooks) await post(`/api/v1/hooks/${client}`, payload);
  const response = {
    id: 'msg_raw',
    model: 'claude-opus-5-6',
    content: [{ text: 'a reply' }],
    usage: { input_tokens: 1, output_tokens: 1 },
  };
  await post('/api/v1/requests', mark(response));
  await vi.waitUntil(() => spooledFiles(user.dataDir).length === 0, { timeout: 20_000 });
  expect((await user.get('usage?by=client')).rows).toHaveLength(4);

  // Killed, so that the write-ahead log is searched too.
  const { stdout, stderr } = await server.stop('SIGKILL');
  expect(holdingMarker(user.home)).toEqual([]);
  expect([stdout, stderr, ...answers].join()).not.toContain(MARKER);
});
