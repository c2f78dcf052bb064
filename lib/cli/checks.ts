// What `doctor` finds, as lines to print.
import type { Mode } from '@/lib/core/access';
import { describeLimit } from '@/lib/core/alerts/plan-windows';
import type { Coverage, CoverageRow, Prices, Sources } from '@/lib/core/answers';
import { countOf, formatMoney } from '@/lib/core/format';
import { utcMinute } from '@/lib/core/instants';
import { CHANNEL_LABELS } from '@/lib/core/labels';
import type { ConnectionState } from './connections';

/** A `fault` loses data or needs mending. A `note` is something that could be better. */
export type Finding = [level: 'ok' | 'note' | 'fault', text: string];

const HOOK_FINDINGS: Record<ConnectionState['hooks'], Finding> = {
  set: ['ok', 'Our hooks are in its settings.'],
  unset: ['note', 'Our hooks are not in its settings. Run "harnessmeter connect".'],
  incomplete: ['note', 'Some of our hooks are missing from its settings. Run "harnessmeter connect".'],
  broken: ['fault', 'Our hooks name a script or a Node that is gone. Run "harnessmeter connect".'],
  elsewhere: ['note', 'Our hooks write to another data folder. Run "harnessmeter connect" to use this one.'],
};

/** What takes the clients' telemetry: the running server in its mode, the collector of an enrolled machine, or nothing. */
type Listener = Mode | 'collector' | null;

export const KEYLESS_TELEMETRY =
  'The server is in team mode, and this machine\'s telemetry has no key, so it is refused. Run the "harnessmeter connect --server" command from your Account page.';

function checkTelemetry({ telemetry }: ConnectionState, listener: Listener): Finding {
  if (!telemetry) return ['note', 'Its telemetry is off. Run "harnessmeter connect".'];
  if (!telemetry.here) return ['note', `Its telemetry goes to ${telemetry.target} (${telemetry.setBy}), not here.`];
  if (listener === 'collector') return ['ok', 'Its telemetry goes to the collector on this machine.'];
  if (listener === 'team') return ['fault', KEYLESS_TELEMETRY];
  if (listener) return ['ok', 'Its telemetry goes to this server.'];
  return ['note', 'Its telemetry is lost while no server runs. Run "harnessmeter serve".'];
}

export function checkSettings(state: ConnectionState, listener: Listener): Finding[] {
  if (state.problems.length > 0) return state.problems.map((problem) => ['fault', `Cannot use ${problem}.`]);
  return [HOOK_FINDINGS[state.hooks], checkTelemetry(state, listener)];
}

export function checkChannels({ channels, gaps }: CoverageRow): Finding[] {
  return [
    ...channels.map(
      ({ channel, lastAt }): Finding => ['ok', `${CHANNEL_LABELS[channel]}: last heard ${utcMinute(lastAt)}.`],
    ),
    ...gaps.map(
      ({ channel, fault, advice }): Finding => [
        fault ? 'fault' : 'note',
        `${CHANNEL_LABELS[channel]}: silent. ${advice}`,
      ],
    ),
  ];
}

export function checkTotals({ itemised, refused, planLimits }: Coverage, client: string): Finding[] {
  const isOwn = (row: { client: string }): boolean => row.client === client;
  return [
    ...itemised
      .filter(isOwn)
      .map(
        ({ sessions, reportedUsd, notItemisedUsd }): Finding => [
          notItemisedUsd >= 0.005 ? 'note' : 'ok',
          `${formatMoney(notItemisedUsd)} of its own total of ${formatMoney(reportedUsd)} is not itemised, over ${countOf(sessions, 'session')}.`,
        ],
      ),
    ...planLimits
      .filter(isOwn)
      .map(
        ({ usedPercent, windowMinutes }): Finding => [
          'ok',
          `${Math.round(usedPercent)}% of the plan's ${describeLimit(windowMinutes)} is used.`,
        ],
      ),
    ...refused
      .filter(isOwn)
      .map(
        ({ channel, reason, records }): Finding => [
          'note',
          `${CHANNEL_LABELS[channel]}: ${countOf(records, 'record')} not used: ${reason}.`,
        ],
      ),
  ];
}

export function checkData({ totals }: Sources, { models }: Prices): Finding[] {
  const { files, skippedFiles, skippedLines } = totals;
  const skipped = `${countOf(skippedLines, 'line')} and ${countOf(skippedFiles, 'file')} skipped`;
  const unpriced = models.filter(({ rates }) => !rates).map(({ model }) => model);
  return [
    skippedFiles + skippedLines > 0
      ? ['note', `${countOf(files, 'file')} read, ${skipped}. The Sources page says why.`]
      : ['ok', `${countOf(files, 'file')} read, nothing skipped.`],
    unpriced.length > 0
      ? ['note', `No price for ${unpriced.join(', ')}. Run "harnessmeter prices set".`]
      : ['ok', 'Every model seen has a price.'],
  ];
}
