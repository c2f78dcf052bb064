// Changes are audited alike whether a server makes them, or a command that has the database to itself.
import { object } from '@/collectors/fields';
import type { Right } from '@/lib/core/access';
import { rightForRoute } from '@/lib/core/access-rules';
import type { FeatureCall, Route } from './routes/route';

const AUDITED: Right[] = ['account', 'act', 'admin'];

/** The key is `METHOD name`. */
export async function callAudited<Call extends FeatureCall>(
  key: string,
  route: Route<Call>,
  call: Call,
): ReturnType<Route> {
  if (key.startsWith('GET') || !AUDITED.includes(rightForRoute(key))) return route(call);
  const body = key.startsWith('DELETE') ? undefined : call.body();
  const sent = await body?.catch(() => undefined);
  const given = { ...Object.fromEntries(call.params), ...object(sent) };
  const action = { actor: call.principal.name, action: key, given };
  return call.service.audited(action, () => route({ ...call, body: () => body ?? call.body() }));
}
