// One record of POST /api/v1/requests: an API response, or just its id, model and usage, with labels beside it.
import { claimOf } from '@/lib/core/claims';
import { utcDay } from '@/lib/core/instants';
import { MOST_NAME_CHARS } from '@/lib/core/limits';
import { cleanName } from '@/lib/core/text';
import { modelName } from '../anthropic-usage';
import { describeSession, eventOf } from '../builders';
import { isObject, name, time } from '../fields';
import { type AdapterContext, type Json, Skip } from '../format';
import { shortHash } from '../hash';
import { CLIENT, nameThread, placeOfAgent } from './places';
import { rawUsage } from './raw-usage';

/** Without a zone, a time would be read in the server's. */
const ZONED_TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)$/i;

/** Some local servers draw their ids from a thousand numbers. */
const REUSED_ID = /^chatcmpl-\d{1,6}$/;

function label(record: Json, field: 'id' | 'model' | 'session' | 'agent' | 'project'): string | null {
  const value = record[field] ?? '';
  if (typeof value !== 'string') throw new Skip(`a record whose ${field} is not a string`);
  // Two ids that differ only past the limit would become one.
  if (value.length > MOST_NAME_CHARS) throw new Skip(`a record whose ${field} is over ${MOST_NAME_CHARS} characters`);
  return name(value);
}

/** No possible time in seconds is also one in milliseconds. */
const epochTime = (value: unknown): number | null =>
  typeof value === 'number' ? (time(value) ?? time(value * 1000)) : null;

function statedTime(record: Json): number | null {
  const stated = record.time;
  if (stated === undefined || stated === null) return epochTime(record.created_at ?? record.created);
  const at = typeof stated === 'string' && ZONED_TIME.test(stated) ? time(stated) : epochTime(stated);
  if (at === null) throw new Skip('a time that is not ISO 8601 with a zone or Unix time, from 2020 to 2059');
  return at;
}

export function readUsageRecord(context: AdapterContext, posted: Json, receivedAt: number, owner?: string): void {
  const record = isObject(posted.response) ? { ...posted.response, ...posted } : posted;
  if (!isObject(record.usage)) throw new Skip('a record without a usage object');
  const id = label(record, 'id');
  if (!id) throw new Skip('a record without an id');
  const model = modelName(label(record, 'model'));
  if (!model) throw new Skip('a record without a model');
  const usage = rawUsage(record);
  if (!usage) throw new Skip('a usage whose counts are all zero');

  const [named, agent, project] = [label(record, 'session'), label(record, 'agent'), label(record, 'project')];
  const stated = statedTime(record);
  const at = stated ?? receivedAt;
  // A session for each request would bury all the others.
  const day = utcDay(at);
  const session =
    named ?? cleanName(['api', day, owner && shortHash(owner).slice(0, 8), project].filter(Boolean).join('-'));
  const place = placeOfAgent(session, agent);
  // A record that is sent again without a time stays at its first arrival.
  const claim = claimOf(named ? 'witnessed' : 'vague', at);
  const key = REUSED_ID.test(id) ? `${id}#${shortHash(JSON.stringify([named, stated, record.usage]))}` : id;
  const requests = usage(eventOf({ id: key, ...place, claim, at, model, detailClaim: claimOf('witnessed') }));

  for (const request of requests) context.facts.add('requests', request);
  describeSession(context, CLIENT, session, project ? { project, projectClaim: claim } : {});
  nameThread(context, place, agent, claim);
}
