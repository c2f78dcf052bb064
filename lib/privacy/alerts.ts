import { alertKindLabel } from '@/lib/core/alerts/kinds';
import type { AlertRow, AlertRule, SilenceMatchers } from '@/lib/core/answers';
import { componentAt } from '@/lib/core/components/names';
import { ALL_HISTORY } from '@/lib/usage/scope';
import { componentJudge, keepIf, type Limit, type Policy, type PolicyOf, showOnly } from './policy';
import type { Sight } from './sight';

type Scoped = Pick<AlertRule, 'scope'>;

/** The name of a rule or a budget can say whom it is about, so it is hidden whole. */
export function byScope<Args extends unknown[], Row extends Scoped>(
  ...[read, { sight }]: Parameters<Policy<(...args: Args) => Promise<Row[]>>>
): typeof read {
  return async (...args) => keepIf(await read(...args), ({ scope }) => sight.allows(scope));
}

/** Null if it is about somebody else. A quiet machine's name can tell whose it is. */
export function shownAlert(sight: Sight, alert: AlertRow, ruleIsShown: boolean): AlertRow | null {
  if (sight.isOwn(alert.person)) return ruleIsShown ? alert : { ...alert, ruleName: alertKindLabel(alert.kind) };
  const isPersonal = alert.person !== null || alert.session !== null || alert.kind === 'collector-quiet';
  return ruleIsShown && !isPersonal ? alert : null;
}

export const alerts: PolicyOf<'alerts'> =
  (read, limit) =>
  async (query, filter = {}, page) => {
    const { sight, limited } = limit;
    const rules = new Set((await limited.alertRules()).map(({ id }) => id));
    // Even a count of one alert, or of a hidden rule's, would be about a person.
    const singlesOut = filter.rule !== undefined && !rules.has(filter.rule);
    const vetted = await sight.vet(query);
    const whole = await read(singlesOut ? sight.own(vetted) : vetted, filter);
    // One that ended before the limit was set names no person, whoever's its component is.
    const isShown = whole.rows.some(({ kind }) => kind === 'may-delete') ? await componentJudge(limit) : null;
    const shown = whole.rows
      .filter(({ kind, path }) => kind !== 'may-delete' || isShown?.(componentAt(path)))
      .flatMap((alert) => shownAlert(sight, alert, rules.has(alert.rule)) ?? []);
    if (filter.id && shown.length === 0) return { rows: [], total: 0, kinds: [] };
    return showOnly(whole, shown, page);
  };

export async function shownAlertIds({ limited }: Limit): Promise<string[]> {
  return (await limited.alerts(ALL_HISTORY)).rows.map(({ id }) => id);
}

/** Tells whether a silence names only what the asker may see. */
export function silenceJudge(limit: Limit): (matchers: SilenceMatchers) => Promise<boolean> {
  const { sight, limited } = limit;
  let alertIds: Promise<string[]> | undefined;
  return async ({ person, team, session, rule, alert }) => {
    if (!(await sight.allows({ person: person ? [person] : [], team: team ? [team] : [] }))) return false;
    if (session && (await sight.ownSessions([session])).size === 0) return false;
    if (rule && !(await limited.alertRules()).some(({ id }) => id === rule)) return false;
    if (!alert) return true;
    alertIds ??= shownAlertIds(limit);
    return (await alertIds).includes(alert);
  };
}

export const silences: PolicyOf<'silences'> = (read, limit) => async () => {
  const isShown = silenceJudge(limit);
  return keepIf(await read(), ({ matchers }) => isShown(matchers));
};
