import type { Confusion, OverlapRow, Tools } from '@/lib/core/answers';
import { formatCount, formatMoney, formatPercent } from '@/lib/core/format';
import { CONFUSION_LABELS, UNSEEN_CONFUSION } from '@/lib/core/tools/confusion-labels';
import { printTable, say } from '../output';
import { showRoute, type ViewOptions } from '../view';

const MOST_PAIRS = 20;
const NO_CALLS = 'No tool calls match. Widen the period or filters.';

export function showOutcomes(options: ViewOptions): Promise<void> {
  return showRoute<Tools>('tools', options, async ({ rows }) => {
    if (rows.length === 0) return say(NO_CALLS);
    const head = ['Tool', 'Calls', 'Failed', 'Bad arguments', 'Unknown', 'Blocked', 'Denied'];
    const body = rows.map(({ tool, calls, outcomes: { failed, invalidInput, unknownTool, blocked, denied } }) => [
      tool ?? '(call not recorded)',
      ...[calls, failed, invalidInput, unknownTool, blocked, denied].map(formatCount),
    ]);
    await printTable(head, body, 1);
  });
}

export function showConfusion(options: ViewOptions): Promise<void> {
  return showRoute<Confusion>('confusion', options, async ({ rows, calls, signals }) => {
    if (calls === 0) return say(NO_CALLS);
    const bySignal = signals.map(({ signal, count, sample, wastedCostUsd }) => [
      CONFUSION_LABELS[signal].title,
      ...(sample > 0
        ? [formatCount(count), formatCount(sample), formatPercent(count / sample), formatMoney(wastedCostUsd)]
        : ['unknown', '0', '', '']),
    ]);
    await printTable(['Signal', 'Calls', 'Of', 'Rate', 'Wasted'], bySignal, 1);
    const pairs = rows
      .slice(0, MOST_PAIRS)
      .map(({ signal, fromTool, toTool, count, wastedCostUsd, errorsAfter }) => [
        ...[CONFUSION_LABELS[signal].title, fromTool ?? '', toTool ?? ''],
        ...[formatCount(count), formatMoney(wastedCostUsd), formatCount(errorsAfter)],
      ]);
    if (pairs.length > 0) await printTable(['Signal', 'From', 'To', 'Calls', 'Wasted', 'Errors after'], pairs, 3);
    if (rows.length > MOST_PAIRS) say(`These are the top ${MOST_PAIRS} of ${rows.length}. Use --format csv for all.`);
    say(UNSEEN_CONFUSION);
  });
}

export function showOverlaps(options: ViewOptions): Promise<void> {
  return showRoute<{ rows: OverlapRow[] }>('tool-overlaps', options, async ({ rows }) => {
    if (rows.length === 0) return say('No tools that were offered together overlap.');
    const body = rows.map(({ tool, other, sameName, similarity, calls, otherCalls, confusions }) => [
      ...[tool, other, [sameName && 'name', similarity && 'description'].filter(Boolean).join(', ')],
      ...[calls, otherCalls, confusions].map(formatCount),
    ]);
    await printTable(['Tool', 'Other', 'Alike in', 'Calls', "Other's calls", 'Confused'], body, 3);
  });
}
