import fs from 'node:fs';
import path from 'node:path';

/** Every page in app/, as Next names it: `/`, `/sessions/[id]`. Tests and benchmarks run from the project's root. */
export const PAGE_ROUTES: string[] = fs
  .readdirSync('app', { recursive: true, encoding: 'utf8' })
  .filter((file) => path.basename(file) === 'page.tsx')
  .map((file) => `/${file.replaceAll(path.sep, '/')}`.replace(/\/\(\w+\)|\/page\.tsx$/g, '') || '/')
  .sort();

type Read = (route: string) => Promise<{ rows: Record<string, string>[] }>;

/** An address for each page. One about a single thing gets the first that is stored, or else one that is not there. */
export async function pageAddresses(read: Read): Promise<Map<string, string>> {
  const first = async (route: string) => (await read(route)).rows[0] ?? {};
  const { session = 'none' } = await first('sessions?limit=1');
  const { kind = 'skill', name = 'none' } = await first('components');
  const particular: Record<string, string> = {
    '/sessions/[id]': `/sessions/${encodeURIComponent(session)}`,
    '/components/detail': `/components/detail?${new URLSearchParams({ kind, name })}`,
    // A view that exists only leads to another page.
    '/views/[id]': '/views/none',
  };
  return new Map(PAGE_ROUTES.map((route) => [route, particular[route] ?? route]));
}
