import { FLAGS, formatAvoidable, SIGNAL_LABELS } from '@/lib/core/agents/flags';
import { describeWindow } from '@/lib/core/alerts/plan-windows';
import type {
  AgentFlags,
  AgentRow,
  Interruptions,
  List,
  Loops,
  PlanLimitRow,
  Teams,
  WorkCosts,
} from '@/lib/core/answers';
import { countOf, formatCount, formatMoney, formatPercent } from '@/lib/core/format';
import { formatSpend } from '@/lib/core/partial-costs';
import { tableView } from '../table-view';

function describeFlags({ kinds, rows }: AgentFlags): string[] {
  const shown = kinds.filter(({ kind }) => rows.some((row) => row.kind === kind));
  return [
    ...shown.map(({ kind, count }) => `${kind} (${formatCount(count)}): ${FLAGS[kind].rule} ${FLAGS[kind].advice}`),
    'Avoidable costs are estimates.',
  ];
}

function describeInterruptions({
  permissionSample: { prompts, tasks },
  permissionPromptsPerTask,
}: Interruptions): string[] {
  if (permissionPromptsPerTask === null)
    return ['Permission prompts per task are unknown: they need Claude Code’s session files.'];
  const sample = `${countOf(prompts, 'prompt')} in ${countOf(tasks, 'task')}`;
  return [`Permission prompts per task: ${permissionPromptsPerTask.toFixed(2)} (${sample}).`];
}

export const AGENT_VIEWS = {
  cost: tableView<List<AgentRow>>('agents', {
    names: { Agent: (row) => row.agent },
    numbers: {
      Runs: (row) => formatCount(row.runs),
      'Median run': (row) => formatSpend(row, row.medianRunCostUsd),
      'Start-up': (row) => formatSpend(row, row.startupCostUsd),
      Work: (row) => formatSpend(row, row.workCostUsd),
      'Own cost': (row) => formatSpend(row),
      Inclusive: (row) => formatSpend(row, row.inclusiveCostUsd),
    },
    empty: 'No requests match. Widen the period or filters, or run "harnessmeter import" to read your history.',
    notes: () => [
      'Start-up and work make up own cost. Inclusive cost adds what an agent started. All are API-equivalent.',
    ],
  }),
  flags: tableView<AgentFlags>('agent-flags', {
    names: {
      Flag: (row) => row.kind,
      Session: (row) => row.session,
      Agent: (row) => row.agent,
      What: (row) => FLAGS[row.kind].describe(row.amount),
    },
    numbers: { Cost: (row) => formatMoney(row.costUsd), Avoidable: formatAvoidable },
    empty: 'Nothing is flagged in this period and these filters.',
    notes: describeFlags,
  }),
  teams: tableView<Teams>('teams', {
    names: { Session: (row) => row.session, Project: (row) => row.project ?? '' },
    numbers: {
      'At once': (row) => formatCount(row.size),
      Runs: (row) => formatCount(row.runs),
      Depth: (row) => formatCount(row.depth),
      Messages: (row) => formatCount(row.messages),
      Delegated: (row) => formatSpend(row, row.delegatedCostUsd),
      Cost: (row) => formatSpend(row),
    },
    empty: 'No session here handed work to a subagent or teammate.',
  }),
  loops: tableView<Loops>('loops', {
    names: { Session: (row) => row.session, Agent: (row) => row.agent, Started: (row) => row.at },
    numbers: { Requests: (row) => formatCount(row.requests), Cost: (row) => formatSpend(row) },
    empty: 'No loop is known here. A main thread’s loops need its prompts, which only session files record.',
    notes: ({ lengths }) => [
      lengths &&
        `Of ${countOf(lengths.loops, 'loop')}, half took at most ${countOf(lengths.median, 'request')}, and nine in ten at most ${formatCount(lengths.p90)}.`,
    ],
  }),
  interruptions: tableView<Interruptions>('interruptions', {
    names: { What: (row) => SIGNAL_LABELS[row.kind], Detail: (row) => row.code ?? '' },
    numbers: { Times: (row) => formatCount(row.count), Sessions: (row) => formatCount(row.sessions) },
    empty: 'No API error, permission prompt or cap hit was recorded in this period and these filters.',
    notes: describeInterruptions,
  }),
  limits: tableView<List<PlanLimitRow>>('plan-limits', {
    names: {
      Client: (row) => row.client,
      Person: (row) => row.person ?? 'unknown',
      Window: (row) => describeWindow(row.windowMinutes),
      Resets: (row) => row.resetsAt,
    },
    numbers: { 'Most used': (row) => formatPercent(row.usedPercent / 100) },
    empty: 'No client reported a plan limit here. Codex does so in its files, and Claude Code through its status line.',
  }),
  work: tableView<WorkCosts>('work-costs', {
    names: { Name: ({ name, project }) => (project ? `${name} (${project})` : name) },
    numbers: {
      Sessions: (row) => formatCount(row.sessions),
      Requests: (row) => formatCount(row.requests),
      Cost: (row) => formatSpend(row),
    },
    empty: 'No request here is tied to that kind of work.',
    notes: ({ remainder, totals }) => [`Tied to none: ${formatSpend(remainder)} of ${formatSpend(totals)}.`],
  }),
};
