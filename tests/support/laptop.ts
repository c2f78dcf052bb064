import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { isRunning, unenrol } from '@/lib/collector/instance';
import { collectorFolderIn } from '@/lib/installation/collector-places';
import { Installation } from './installation';
import { onCleanUp, writeFile } from './scratch';
import { jsonLines, reply } from './transcripts';

/** A home with Claude Code's history, to be enrolled. */
export class Laptop extends Installation {
  state = collectorFolderIn(this.dataDir);

  constructor(env = {}) {
    super(env);
    fs.mkdirSync(path.join(this.home, '.claude'));
    // Stops a collector that was started in the background.
    onCleanUp(() => unenrol(this.state));
  }

  get isCollecting() {
    return isRunning(this.state);
  }

  write(file: string, content: string | object) {
    return writeFile(path.join(this.home, file), typeof content === 'string' ? content : JSON.stringify(content));
  }

  /** Returns the folder of a new repository. */
  repository(folder: string, files: Record<string, string> = {}) {
    for (const [name, text] of Object.entries({ '.git/HEAD': 'ref: refs/heads/main\n', ...files }))
      this.write(path.join(folder, name), text);
    return path.join(this.home, folder);
  }

  /** Adds lines to a session's file, or to another below the history folder. */
  record(session: string, cwd: string | undefined, lines: (string | object)[], file = `${session}.jsonl`) {
    const target = path.join(this.home, '.claude/projects/any', file);
    const records = lines.map((each) => ({
      ...(typeof each === 'string' ? reply(each) : each),
      sessionId: session,
      cwd,
    }));
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.appendFileSync(target, jsonLines(records));
  }

  get settings() {
    return JSON.parse(fs.readFileSync(path.join(this.home, '.claude/settings.json'), 'utf8'));
  }

  async projects() {
    return JSON.parse((await this.run('projects', 'list', '--format', 'json')).stdout);
  }
}

type Heard = { route: string; headers: object; body: object; bytes: number; status: number };
type Fault = (heard: Omit<Heard, 'status'>) => [status: number, body?: object, headers?: object] | undefined | false;

/** Stands where a team's server would, and keeps every request. `fault` can answer in its place. */
export async function startWiretap() {
  const tap = {
    url: '',
    heard: [] as Heard[],
    fault: (() => undefined) as Fault,
    taken: (route: string) =>
      tap.heard.filter((each) => each.route === route && each.status === 200).map(({ body }) => body),
    facts: (kind: string) => tap.taken('facts').flatMap(({ facts }) => facts[kind]),
    requests: () => [...new Set(tap.facts('requests').map(({ id }) => id))].sort(),
    everything: () => JSON.stringify(tap.heard),
  };
  const server = createServer(async (request, response) => {
    const bytes = await buffer(request);
    const body = bytes.length > 0 ? JSON.parse(gunzipSync(bytes).toString()) : undefined;
    const heard = { route: request.url.replace('/api/v1/', ''), headers: request.headers, body, bytes: bytes.length };
    const hello = { protocol: 1, oldestProtocol: 1, version: '1.0.0', person: 'backend-1' };
    const [status, answer = {}, headers = {}] = tap.fault(heard) || [200, heard.route === 'hello' ? hello : {}];
    tap.heard.push({ ...heard, status });
    response.writeHead(status, headers).end(JSON.stringify(answer));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onCleanUp(() => server.close());
  tap.url = `http://127.0.0.1:${server.address().port}`;
  return tap;
}

export const KEY = 'hm_test0123456789';

export async function enrol(laptop: Laptop, ...args: string[]) {
  const tap = await startWiretap();
  return { tap, ...(await laptop.run('connect', '--server', tap.url, '--key', KEY, '--no-start', ...args)) };
}
