import { ALERT_KINDS, describeScope, describeSilence, SCOPE_NAMES, TIMING_FIELDS } from '@/lib/core/alerts/kinds';
import type { Alerts, BudgetRow, List, RuleRow, RuleScope, Silence, SilenceMatchers } from '@/lib/core/answers';
import { UserError } from '@/lib/core/errors';
import { countOf, formatMoney, formatPercent } from '@/lib/core/format';
import { systemZone } from '@/lib/core/system-zone';
import { type StorageOptions, withBackend } from '../backend';
import { printTable, say } from '../output';
import { showRoute, type ViewOptions } from '../view';

const TABLE_ROWS = 30;
const RULE_FIELDS = ['enabled', 'notify', ...Object.keys(TIMING_FIELDS)];

/** Swedish writes dates as ISO does. */
const localTime = (at: string, timeZone = systemZone()): string =>
  new Date(at).toLocaleString('sv-SE', { timeZone }).slice(0, 16);

function call<Answer>(options: StorageOptions, method: string, route: string, body?: object): Promise<Answer> {
  return withBackend('alerts', options, ({ api }) => api<Answer>(method, route, body));
}

const byId = (route: string, id: string): string => `${route}?${new URLSearchParams({ id })}`;

export function showAlerts(options: ViewOptions & { tz?: string }): Promise<void> {
  const limit = options.limit ?? (options.format === 'table' ? TABLE_ROWS : undefined);
  return showRoute<Alerts>('alerts', { ...options, limit }, async ({ rows, total }) => {
    if (total === 0) return say('No alerts match.');
    const body = rows.map((row) => [
      `${localTime(row.lastAt, options.tz)}\n${row.id.slice(0, 8)}`,
      [row.state, row.acknowledgedAt && 'acknowledged', row.silenced && 'silenced', row.severity]
        .filter(Boolean)
        .join('\n'),
      `${row.title}\n${row.text.replace(/(.{1,72})(?: |$)/g, '$1\n').trimEnd()}`,
      row.costUsd === null ? (row.costOf ? 'unknown' : '') : formatMoney(row.costUsd),
    ]);
    await printTable(['Latest, id', 'State', 'Alert', 'Cost'], body, 3);
    if (total > rows.length) say(`That is ${rows.length} of ${countOf(total, 'alert')}. Raise --limit for more.`);
  });
}

export async function acknowledge(ids: string[], options: StorageOptions & { undo?: boolean }): Promise<void> {
  await call(options, 'POST', 'acknowledgements', { ids, acknowledged: !options.undo });
  say(`${options.undo ? 'Reopened' : 'Acknowledged'} ${countOf(ids.length, 'alert')}.`);
}

function printRules(rules: RuleRow[]): Promise<void> {
  const body = rules.map(({ id, name, enabled, notify, settings, scope }) => [
    id,
    name,
    enabled ? (notify ? 'on' : 'listed only') : 'off',
    Object.entries(settings)
      .map(([setting, value]) => `${setting}=${value}`)
      .join(' '),
    describeScope(scope),
  ]);
  return printTable(['Id', 'Name', 'State', 'Settings', 'Covers'], body);
}

export function showRules(options: ViewOptions): Promise<void> {
  return showRoute<List<RuleRow>>('alert-rules', options, ({ rows }) => printRules(rows));
}

type RuleOptions = StorageOptions & RuleScope & { name?: string; everything?: boolean };

/** The server checks each value against its setting. */
function parseSetting(text: string): [string, unknown] {
  const [, name, value = ''] = text.match(/^(\w+)=(.+)$/) ?? [];
  if (!name) throw new UserError(`"${text}" is not a setting. Write it like usd=500.`);
  if (name === 'thresholds') return [name, value.split(',').map(Number)];
  if (value === 'true' || value === 'false') return [name, value === 'true'];
  return [name, Number.isNaN(Number(value)) ? value : Number(value)];
}

function changesIn(options: RuleOptions, words: string[]): object {
  const given = words.map(parseSetting);
  const scope = SCOPE_NAMES.flatMap((name) => (options[name] ? [[name, options[name]]] : []));
  return {
    ...(options.name !== undefined && { name: options.name }),
    ...((scope.length > 0 || options.everything) && { scope: Object.fromEntries(scope) }),
    ...Object.fromEntries(given.filter(([name]) => RULE_FIELDS.includes(name))),
    settings: Object.fromEntries(given.filter(([name]) => !RULE_FIELDS.includes(name))),
  };
}

export async function addRule(kind: string, words: string[], options: RuleOptions): Promise<void> {
  if (!ALERT_KINDS.some((known) => known === kind)) {
    throw new UserError(`"${kind}" is not a kind of rule. Choose from ${ALERT_KINDS.join(', ')}.`);
  }
  await printRules([await call(options, 'POST', 'alert-rules', { kind, ...changesIn(options, words) })]);
}

/** Whoever changes a rule wants it on, unless they say otherwise. */
export async function setRule(id: string, words: string[], options: RuleOptions): Promise<void> {
  const changes = { enabled: true, ...changesIn(options, words) };
  await printRules([await call(options, 'PATCH', byId('alert-rules', id), changes)]);
}

export async function removeRule(id: string, options: StorageOptions): Promise<void> {
  await call(options, 'DELETE', byId('alert-rules', id));
  say(
    ALERT_KINDS.some((kind) => kind === id) ? 'The rule has its defaults again.' : 'Removed the rule and its alerts.',
  );
}

export function showBudgets(options: ViewOptions): Promise<void> {
  return showRoute<List<BudgetRow>>('budgets', options, async ({ rows }) => {
    if (rows.length === 0) return say('There is no budget. Set one with "harnessmeter alerts set budget usd=500".');
    const body = rows.map(({ name, label, scope, limitUsd, spentUsd, unpricedRequests, forecastUsd }) => [
      ...[name, label, describeScope(scope), formatMoney(limitUsd)],
      ...[formatMoney(spentUsd) + (unpricedRequests > 0 ? '+' : ''), formatPercent(spentUsd / limitUsd)],
      forecastUsd === null ? 'too early' : formatMoney(forecastUsd),
    ]);
    await printTable(['Budget', 'Period', 'Covers', 'Limit', 'Spent', 'Used', 'Estimated end'], body, 3);
  });
}

export function showSilences(options: ViewOptions): Promise<void> {
  return showRoute<List<Silence>>('silences', options, async ({ rows }) => {
    if (rows.length === 0) return say('Nothing is silenced.');
    const body = rows.map(({ id, matchers, active, endsAt, comment }) => [
      ...[id, describeSilence(matchers), active ? 'active' : 'expired'],
      ...[localTime(endsAt), comment],
    ]);
    await printTable(['Id', 'Mutes', 'State', 'Ends', 'Reason'], body);
  });
}

export async function silence(
  minutes: number,
  { dataDir, databaseUrl, comment, ...matchers }: StorageOptions & SilenceMatchers & { comment?: string },
): Promise<void> {
  const body = { matchers, comment, minutes };
  const { id, endsAt } = await call<Silence>({ dataDir, databaseUrl }, 'POST', 'silences', body);
  say(`${describeSilence(matchers)}: silenced until ${localTime(endsAt)}.`);
  process.stdout.write(`${id}\n`);
}

export async function unsilence(id: string, options: StorageOptions): Promise<void> {
  await call(options, 'DELETE', byId('silences', id));
  say('The silence has ended.');
}
