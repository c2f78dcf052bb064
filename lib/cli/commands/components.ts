import { closest } from 'fastest-levenshtein';
import type {
  Comparison,
  ComponentDetail,
  ComponentName,
  Components,
  ConditionResult,
  Decision,
  Verdicts,
} from '@/lib/core/answers';
import { formatInterval, formatMetric, formatShift, METRIC_NAMES } from '@/lib/core/components/metrics';
import { familyOf } from '@/lib/core/components/names';
import { byUrgency, type DecisionAction, describeDecision, isFolded } from '@/lib/core/components/verdicts';
import { UserError } from '@/lib/core/errors';
import { countOf, formatCount, formatMoney, formatPercent, known } from '@/lib/core/format';
import type { ComponentKind } from '@/lib/core/vocabulary';
import { localSender } from '../agent-folders';
import { type StorageOptions, withBackend } from '../backend';
import { printJson, printLines, printTable, say } from '../output';
import type { Api } from '../remote';
import { paramsOf, showRoute, type ViewOptions } from '../view';

type Kind = { kind?: ComponentKind };

const orDash = (value: number | null, format: (value: number) => string): string => known(value, format, '-');

export function listComponents(options: ViewOptions): Promise<void> {
  return showRoute<Components>('components', options, async ({ rows }) => {
    const own = rows.filter((row) => !row.builtIn && (options.kind || !isFolded(row))).sort(byUrgency);
    if (own.length === 0) return say('No components match. Widen the filters, or run "harnessmeter import".');
    const body = own.map((row) => [
      ...[row.name, row.kind, row.gone ? 'gone' : row.verdict, row.decision ? describeDecision(row.decision) : ''],
      ...[row.sessionsLoaded, row.sessionsUsed, row.tokensPerRequest].map((count) => orDash(count, formatCount)),
      orDash(row.rentUsd, formatMoney),
    ]);
    const head = ['Component', 'Kind', 'Verdict', 'Decision', 'Loaded', 'Used', 'Tokens', 'Rent'];
    await printTable(head, body, 4);
    for (const { name, verdict, summary, monthlySavingUsd } of own.filter((row) => row.needsDecision)) {
      const saving = monthlySavingUsd ? ` Saves about ${formatMoney(monthlySavingUsd)} a month.` : '';
      printLines(`${verdict} ${name}: ${summary}${saving}`);
    }
    say('Loaded and Used count sessions. Tokens and rent are estimates. "components show NAME" gives the evidence.');
  });
}

async function find(api: Api, name: string, { kind }: Kind): Promise<ComponentName> {
  const { rows } = await api<Verdicts>('GET', 'verdicts');
  const ofKind = rows.filter((row) => !kind || familyOf(row.kind) === familyOf(kind));
  const [found, ...others] = ofKind.filter((row) => row.name === name);
  if (found && others.length === 0) return { kind: found.kind, name };
  if (found) {
    const kinds = [found, ...others].map((row) => row.kind).join(' or ');
    throw new UserError(`Several components are called "${name}". Add --kind with ${kinds}.`);
  }
  const nearest = closest(
    name,
    ofKind.map((row) => row.name),
  );
  const hint = nearest ? `Did you mean "${nearest}"?` : 'Run "harnessmeter import" first.';
  throw new UserError(`No ${kind ?? 'component'} is called "${name}". ${hint}`);
}

function conditionLines(result: ConditionResult, indent = '  '): string[] {
  if ('join' in result) {
    return [
      `${indent}${result.state}: ${result.join} of`,
      ...result.parts.flatMap((part) => conditionLines(part, `${indent}  `)),
    ];
  }
  const bound = result.rate && result.state !== 'fails' ? `, so at most ${formatPercent(result.rate.upper)}` : '';
  return [`${indent}${result.state}: ${result.asks} (${result.found}${bound})`];
}

async function printComparison(title: string, sides: string[], comparison?: Comparison | null): Promise<void> {
  if (!comparison) return;
  const { baselineSessions, otherSessions, metrics } = comparison;
  const head = [`${title} (observational)`, `${sides[0]} (${baselineSessions})`, `${sides[1]} (${otherSessions})`];
  const body = metrics.map(({ metric, baseline, other, change, interval }) => [
    METRIC_NAMES[metric],
    ...[baseline, other].map((value) => orDash(value, (amount) => formatMetric(metric, amount))),
    orDash(change, formatShift),
    formatInterval(interval),
  ]);
  await printTable([...head, 'Change', 'Interval'], body, 1);
}

export async function showComponent(name: string, options: ViewOptions & Kind): Promise<void> {
  const detail = await withBackend('components', options, async ({ api }) =>
    api<ComponentDetail>('GET', `component?${paramsOf({ ...options, ...(await find(api, name, options)) })}`),
  );
  if (options.format === 'json') return printJson(detail);

  const { row, cases, withAndWithout, modelChange, decisions, retirement } = detail;
  printLines(`${row.kind} ${row.name}: ${row.verdict}`, row.summary);
  if (row.monthlySavingUsd) printLines(`Its rent is about ${formatMoney(row.monthlySavingUsd)} a month.`);
  for (const { project, verdict, reason, owner, condition, proseConditions, evidence } of cases) {
    const people = countOf(evidence.people, 'person', 'people');
    printLines(
      '',
      `${project ?? 'Everywhere'}: ${verdict}, from ${countOf(evidence.sessions, 'session')} by ${people}`,
    );
    const lines = [
      reason && `  Reason: ${reason}`,
      owner && `  Owner: ${owner}`,
      ...(condition ? conditionLines(condition) : []),
    ];
    for (const line of [...lines, ...proseConditions.map(({ text, path }) => `  ${path}: ${text}`)])
      if (line) printLines(line);
  }
  await printComparison('Sessions', ['With', 'Without'], withAndWithout);
  await printComparison('Model', [modelChange?.from ?? '', modelChange?.to ?? ''], modelChange?.comparison);
  await printComparison('Removal', ['Before', 'After'], retirement?.comparison);
  if (retirement) printLines(`Saved so far: about ${formatMoney(retirement.savedUsd)}.`);
  for (const each of decisions)
    printLines([each.at.slice(0, 10), describeDecision(each), each.by, each.note].filter(Boolean).join('  '));
}

type DecideOptions = StorageOptions & Kind & { note?: string; by?: string; days?: number };

export async function decide(action: DecisionAction, name: string, options: DecideOptions): Promise<void> {
  const { note, days } = options;
  const by = localSender(options.by).person ?? undefined;
  const decision = await withBackend('components', options, async ({ api }) =>
    api<Decision>('POST', 'decisions', { ...(await find(api, name, options)), action, note, by, days }),
  );
  printLines(`${decision.kind} ${decision.name}: ${describeDecision(decision)}`);
  if (action === 'retire')
    say('Nothing was deleted. Remove it from your harness, and its page will show what that saved.');
}
