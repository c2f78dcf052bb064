import { type Mode, OPERATOR } from '@/lib/core/access';
import type { Coverage, Prices, Retention, SkillTriggers, Sources, Usage } from '@/lib/core/answers';
import type { FactSink, HarnessSink, KnownFolder } from '@/lib/core/batch';
import type { Page } from '@/lib/core/query';
import type { OwnPrices } from '@/lib/core/rates';
import { type DataFolder, openDataFolder } from '@/lib/installation/data-folder';
import { databaseMark, lockOrFindServer, type RunningServer, runningServer } from '@/lib/installation/lock';
import type { Service } from '@/lib/service/service';
import { say } from './output';
import { type Api, apiOf } from './remote';

export interface StorageOptions {
  dataDir?: string;
  databaseUrl?: string;
}

/** What commands need, whether a running server does it or this process. */
export interface Backend extends FactSink, HarnessSink {
  /** Set when a running server does it. */
  serverUrl?: string;
  serverMode?: Mode;
  /** Any feature's route, such as `api('GET', 'tools?from=2026-12-01')`. */
  api: Api;
  /** Takes the parameters of `/api/v1/usage`. */
  usage(params: URLSearchParams): Promise<Usage>;
  prices(): Promise<Prices>;
  coverage(): Promise<Coverage>;
  sources(only: 'skipped', page: Page): Promise<Sources>;
  setPrices(own: OwnPrices): Promise<unknown>;
  settle(): Promise<unknown>;
  retention(): Promise<Retention>;
  backUpIfDue(): Promise<void>;
  skillTriggers(): Promise<SkillTriggers[]>;
}

function throughServer(server: RunningServer, { token }: DataFolder): Backend {
  const api = apiOf(server, token);
  return {
    serverUrl: server.url,
    serverMode: server.mode,
    api,
    usage: (params) => api('GET', `usage?${params}`),
    prices: () => api('GET', 'prices'),
    coverage: () => api('GET', 'coverage'),
    sources: (only, { limit }) => api('GET', `sources?only=${only}&limit=${limit}`),
    setPrices: (own) => api('PUT', 'prices', own),
    plan: (scan) => api('POST', 'scans', scan),
    ingest: (batch) => api('POST', 'facts', batch),
    settle: () => api('GET', 'status'),
    retention: () => api('GET', 'retention'),
    // A server sees to that itself.
    backUpIfDue: async () => {},
    skillTriggers: async () => (await api<{ rows: SkillTriggers[] }>('GET', 'skill-triggers')).rows,
    storeInventory: (inventory) => api('POST', 'inventories', inventory),
    harnessFolders: async () => (await api<{ rows: KnownFolder[] }>('GET', 'harness-folders')).rows,
    noteScanned: (folder) => api('PUT', 'harness-folders', folder),
  };
}

function routesOver(service: Service): Api {
  return async <Answer>(method: string, route: string, body?: unknown) => {
    const { FEATURE_ROUTES } = await import('@/lib/server/routes/features');
    const { pathname, searchParams: params } = new URL(route, 'route:/');
    const { callAudited } = await import('@/lib/server/audited-call');
    const key = `${method} ${pathname.slice(1)}`;
    const answer = FEATURE_ROUTES[key];
    if (!answer) throw new Error(`no route ${method} ${route}`);
    return (await callAudited(key, answer, { service, principal: OPERATOR, params, body: async () => body })) as Answer;
  };
}

async function inProcess<Result>(
  folder: DataFolder,
  url: string | undefined,
  work: (backend: Backend) => Promise<Result>,
): Promise<Result> {
  const { openService } = await import('@/lib/service/open');
  const { service, database } = await openService(folder, url);
  try {
    const { usageRoute } = await import('@/lib/server/routes/usage');
    return await work({
      ...service,
      api: routesOver(service),
      usage: (params) =>
        usageRoute({ service, principal: OPERATOR, params, body: async () => undefined }) as Promise<Usage>,
      setPrices: (own) =>
        service.audited({ actor: OPERATOR.name, action: 'PUT prices', given: {} }, () => service.setPrices(own)),
    });
  } finally {
    await database.close();
  }
}

/** The holder of the data folder's lock owns the database: a running server if there is one, or else this command. */
export async function withBackend<Result>(
  command: string,
  { dataDir, databaseUrl }: StorageOptions,
  work: (backend: Backend) => Promise<Result>,
): Promise<Result> {
  const folder = openDataFolder(dataDir);
  if (databaseUrl) {
    // A Postgres server needs no lock of ours. A running server is just the quicker way to it.
    const server = runningServer(folder, command);
    const serves = server?.database === databaseMark(folder, databaseUrl);
    return serves ? work(throughServer(server, folder)) : inProcess(folder, databaseUrl, work);
  }

  const found = await lockOrFindServer(folder, command, say);
  if ('server' in found) return work(throughServer(found.server, folder));
  return inProcess(folder, undefined, work).finally(found.lock.release);
}
