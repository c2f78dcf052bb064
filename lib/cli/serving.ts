import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Sender } from '@/collectors/format';
import type { Db } from '@/db/client';
import { optimiseSooner } from '@/db/embedded/engine';
import { singleSignOnFrom } from '@/lib/auth/single-sign-on';
import { isExposed } from '@/lib/core/hosts';
import { VERSION } from '@/lib/core/version';
import type { DataFolder } from '@/lib/installation/data-folder';
import { databaseMark } from '@/lib/installation/lock';
import type { Gate } from '@/lib/server/access/gate';
import { LocalGate } from '@/lib/server/access/local-gate';
import { Monitor } from '@/lib/server/monitor';
import { expectVisit } from '@/lib/server/pages';
import { Receiver } from '@/lib/server/receiver';
import { Server } from '@/lib/server/server';
import { openService } from '@/lib/service/open';
import type { Activity, Service } from '@/lib/service/service';
import { startOwnTelemetry } from '@/lib/telemetry';
import { checkPublicUrl, modeOf, urlFromElsewhere, urlFromHere } from './addresses';
import { openBrowser, signInLink } from './browser';
import { lockOrShare } from './folder-share';
import { complain, say, warn } from './output';

export interface ListenOptions {
  host: string;
  port: number;
  publicUrl?: string;
  grpcPort?: number;
  /** Whether to open a browser when on a terminal. */
  open: boolean;
  logFormat?: 'text' | 'json';
  logLevel?: string;
  /** Seconds for a load balancer to notice a stop. */
  drain?: number;
}

export interface Serving extends ListenOptions {
  folder: DataFolder;
  databaseUrl?: string;
  /** Whose work it is that arrives live. */
  sender: Sender;
  activity(): Activity;
  /** Runs before the server takes requests. */
  prepare?(service: Service, signal: AbortSignal): Promise<void>;
  /** Runs beside the server, and ends when the signal does. */
  alongside?(service: Service, signal: AbortSignal): Promise<void>;
}

async function openGate({ folder, host, publicUrl }: Serving, bound: string, db: Db): Promise<Gate> {
  if (modeOf(host, publicUrl) === 'local') return new LocalGate(folder.token, bound);
  const { openTeamGate } = await import('@/lib/server/access/team-gate');
  const url = publicUrl ? checkPublicUrl(publicUrl) : urlFromElsewhere(bound);
  const proxied = Boolean(publicUrl);
  return openTeamGate(db, folder.token, { url, proxied, singleSignOn: singleSignOnFrom(process.env), log: warn });
}

const opensBrowser = ({ open }: Serving): boolean => open && process.stdout.isTTY;

async function greet(serving: Serving, gate: Gate, service: Service): Promise<void> {
  const { folder, sender, logFormat } = serving;
  if (gate.mode === 'local') {
    // A structured log is kept and shared, and the token never expires.
    const link =
      logFormat === 'json' ? `${gate.url}. Sign in with "harnessmeter open".` : signInLink(gate.url, folder.token);
    say(`Harnessmeter is at ${link}`);
    if (opensBrowser(serving)) void openBrowser(gate.browserLink());
    return;
  }
  const firstAdmin = await service.inviteFirstAdmin(sender.person);
  if (firstAdmin) warn(`There is no admin yet. Open this link within a day to become one: ${gate.url}${firstAdmin}`);
  if (isExposed(gate.url)) {
    warn(
      'Passwords and keys cross the network unencrypted. Put an HTTPS proxy in front, and name it with --public-url.',
    );
  }
  say(`Harnessmeter is at ${gate.url}, in team mode`);
}

/** Serves until stopped, then undoes each step of its start in reverse. */
export async function serveUntil(stop: AbortController, serving: Serving): Promise<void> {
  const { folder, databaseUrl, host, port } = serving;
  const mode = modeOf(host, serving.publicUrl);
  if (serving.publicUrl) checkPublicUrl(serving.publicUrl);
  const stopped = stop.signal.aborted ? undefined : once(stop.signal, 'abort');
  const logRequest =
    serving.logFormat === 'json' ? (await import('./json-log')).startJsonLog(serving.logLevel) : undefined;
  const monitor = new Monitor(logRequest);
  const lock = await lockOrShare(folder, mode, databaseUrl);

  const undo: (() => unknown)[] = [() => lock?.release()];
  try {
    const server = new Server(complain);
    const bound = await server.listen(host, port);
    const url = urlFromHere(bound);
    undo.push(() => server.close());
    const telemetry = await startOwnTelemetry(process.env, url, warn);
    if (opensBrowser(serving)) expectVisit();
    optimiseSooner();
    const { service: bare, database } = await openService(folder, databaseUrl, serving.activity, mode);
    undo.splice(1, 0, telemetry.stop, database.close);
    const service = monitor.observe(telemetry.observe(bare));
    await serving.prepare?.(service, stop.signal);

    const gate = await openGate(serving, bound, database.db);
    const throttle = mode === 'team' ? new (await import('@/lib/server/throttle')).Throttle() : undefined;
    const backing = { service, gate, monitor, throttle, receiver: new Receiver(service, serving.sender) };
    if (serving.grpcPort !== undefined) {
      const { listenForGrpc } = await import('@/lib/server/otlp-grpc');
      const { hostname } = new URL(bound);
      const grpc = await listenForGrpc(hostname, serving.grpcPort, backing, complain);
      undo.push(grpc.close);
      say(`Taking OTLP over gRPC at ${hostname}:${grpc.port}`);
    }

    lock?.announce({ url, mode, version: VERSION, database: databaseMark(folder, databaseUrl) });
    server.use(backing);
    await greet(serving, gate, service);

    const { signal } = stop;
    const background = Promise.all([
      service.runJobs({ signal, url: gate.url, log: warn, ran: (run) => monitor.ran(run) }),
      lock && serving.alongside?.(service, signal),
    ]);
    undo.push(() => {
      lock?.announce();
      stop.abort();
      return background;
    });
    await Promise.race([stopped, database.stopped]);
    monitor.stopping = true;
    if (serving.drain) {
      say(`Stopping in ${serving.drain} s.`);
      await sleep(serving.drain * 1000);
    }
  } catch (error) {
    if (!stop.signal.aborted) throw error;
  } finally {
    for (const step of undo.reverse()) await step();
  }
}
