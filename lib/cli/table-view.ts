import { formatCount } from '@/lib/core/format';
import { DIMENSIONS, type Labels, NONE } from '@/lib/core/query';
import { capitalised, printable } from '@/lib/core/text';
import { printTable, say } from './output';
import type { RouteView } from './route-views';
import { showRoute } from './view';

type Columns<Row> = Record<string, (row: Row) => string>;

interface Layout<Answer extends { rows: object[] }> {
  /** Aligned left, after the dimensions that the rows were split by. */
  names?: Columns<Answer['rows'][number]>;
  numbers: Columns<Answer['rows'][number]>;
  empty: string;
  notes?(answer: Answer): (string | false | null)[];
}

/** Shows a route's rows as a table, and its notes as messages. */
export function tableView<Answer extends { rows: object[]; total?: number }>(
  route: string,
  { names, numbers, empty, notes }: Layout<Answer>,
): RouteView {
  return (options) =>
    showRoute<Answer>(route, options, async (answer) => {
      const { rows, total = 0 } = answer;
      const [first] = rows;
      if (!first) return say(empty);
      const by = options.by
        ? Object.keys(first).filter((name) => DIMENSIONS.some((dimension) => dimension === name))
        : [];
      const columns = Object.entries({ ...names, ...numbers });
      const head = [...by.map(capitalised), ...columns.map(([title]) => title)];
      const body = rows.map((row: Labels) =>
        [...by.map((name) => row[name as keyof Labels] ?? NONE), ...columns.map(([, cell]) => cell(row))].map(
          printable,
        ),
      );
      await printTable(head, body, head.length - Object.keys(numbers).length);
      if (total > rows.length) say(`${formatCount(rows.length)} of ${formatCount(total)} rows. --limit shows more.`);
      for (const note of notes?.(answer) ?? []) if (note) say(note);
    });
}
