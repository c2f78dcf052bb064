import type { CoverageRow } from '@/lib/core/answers';
import type { Channel } from '@/lib/core/vocabulary';

/** It must hold for somebody who has just connected, too. */
const CONNECT = 'That begins with the first session after "harnessmeter connect".';
const FOLLOW = 'Run "harnessmeter import", or serve without --no-watch.';

/** Per client, what each channel adds to the others. */
const ADDS: Record<string, Partial<Record<Channel, string>>> = {
  'claude-code': {
    files: `Transcripts add past history, projects, loaded components, and calls that never ran. ${FOLLOW}`,
    logs: `Telemetry adds the billed requests that no transcript holds, such as titles and web searches. ${CONNECT}`,
    hooks: `Hooks add each agent's context window. ${CONNECT}`,
    'status-line': `The status line adds the plan's rate limits. ${CONNECT}`,
  },
  codex: {
    files: `Rollouts add past history, projects, subagents, rate limits and true tool outcomes. ${FOLLOW}`,
    logs: `Telemetry adds sessions that write no rollout. ${CONNECT}`,
    hooks: `Hooks add whether a compaction was automatic. ${CONNECT}`,
  },
  gemini: {
    files: `Session files add past history and projects. ${FOLLOW}`,
    logs: `Telemetry adds the requests that no session file holds, such as routing and compression. ${CONNECT}`,
  },
};

const TURN_ON_EVENTS: Record<string, string> = {
  'claude-code': 'Set OTEL_LOGS_EXPORTER=otlp for it, or run "harnessmeter connect".',
  codex: 'Set exporter under [otel] in its config.toml, or run "harnessmeter connect".',
  gemini: 'Let its /v1/logs through to this server too, or run "harnessmeter connect".',
};

export function gapsOf(client: string, reporting: Channel[]): CoverageRow['gaps'] {
  const has = (channel: Channel): boolean => reporting.includes(channel);
  const metricsOnly = has('metrics') && !has('logs') && !has('traces');
  const missing = (Object.entries(ADDS[client] ?? {}) as [Channel, string][])
    .filter(([channel]) => !has(channel) && !(metricsOnly && channel === 'logs'))
    .map(([channel, advice]) => ({ channel, fault: false, advice }));
  if (!metricsOnly) return missing;

  const fix = TURN_ON_EVENTS[client] ?? 'Export its traces here too.';
  const advice = `It sends only metrics, which have no request ids and so are never counted as spend. ${fix}`;
  return [{ channel: client in TURN_ON_EVENTS ? 'logs' : 'traces', fault: true, advice }, ...missing];
}
