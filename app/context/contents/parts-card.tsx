import type { ReactNode } from 'react';
import type { Breakdown } from '@/lib/core/answers';
import { CONTEXT_PARTS, type ContextPart, PART_LABELS } from '@/lib/core/context/parts';
import { countOf, formatPercent } from '@/lib/core/format';
import { formatPromptCost } from '@/lib/core/partial-costs';
import { MixBar } from '../../_components/charts/mix-bar';
import { tokenColumn } from '../../_components/report/columns';
import { Card } from '../../_components/ui/card';
import { Hint } from '../../_components/ui/hint';
import { type Column, Table } from '../../_components/ui/table';
import styles from '../context.module.css';

const TITLE = 'What prompts hold, estimated';

const COLORS: Record<ContextPart, string> = {
  tools: 'var(--series-2)',
  system: 'var(--series-5)',
  unitemised: 'var(--series-rest)',
  instructions: 'var(--series-4)',
  skills: 'var(--series-bad)',
  messages: 'var(--series-1)',
  results: 'var(--series-3)',
};

export function PartsBar({ of, large }: { of: Breakdown; large?: boolean }): ReactNode {
  const parts = CONTEXT_PARTS.map((part) => ({
    label: PART_LABELS[part],
    value: of.parts[part].tokens,
    color: COLORS[part],
  }));
  return <MixBar parts={parts} large={large} />;
}

function name(part: ContextPart): ReactNode {
  return (
    <span className={styles.part}>
      <i style={{ background: COLORS[part] }} />
      <span className="truncate">{PART_LABELS[part]}</span>
    </span>
  );
}

export function PartsCard({ totals }: { totals: Breakdown }): ReactNode {
  const { parts, tokens, turns } = totals;
  const columns: Column<ContextPart>[] = [
    { title: 'Part', cell: name },
    { title: 'Share', cell: (part) => formatPercent(parts[part].tokens / tokens) },
    tokenColumn('Per turn', (part) => Math.round(parts[part].tokens / turns), true),
    { title: 'Cost', cell: (part) => formatPromptCost(totals, parts[part].costUsd) },
  ];
  const note = (
    <>
      Over {countOf(turns, 'turn')}
      <Hint about="What prompts hold">
        Each prompt’s size and cost are measured, and the parts add up to them. The system prompt, schemas, instructions
        and listings are their recorded size at 4 characters a token. Tool results are the prompt’s growth after a call,
        and messages are the rest. Where a client records no system prompt or schemas, the rest of a thread’s first
        prompt is start-up, not itemised.
      </Hint>
    </>
  );
  const rows = CONTEXT_PARTS.filter((part) => parts[part].tokens > 0);
  return (
    <Card title={TITLE} note={note}>
      <PartsBar of={totals} large />
      <Table narrow label={TITLE} columns={columns} rows={rows} rowKey={(part) => part} />
    </Card>
  );
}
