// The rows of change tables, and of tables of components. A "Why" column in any other table explains something else.
import type { Line, Page } from '../markdown';
import type { Mentioned } from './mentions';
import { CONDITION, DATE, dayIn, plain, REASON, type Statement, said, TARGET } from './wording';

const RULER = /^[\s|:]*-[\s|:-]*$/;

const cellsOf = ({ text }: Line): string[] =>
  text
    .replace(/^\s*\|/, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.replaceAll('\\|', '|').trim());

/** Each run of lines with a bar in them. */
function tablesIn({ lines }: Page): Line[][] {
  const runs: Line[][] = [[]];
  for (const line of lines) {
    if (!line.isCode && line.text.includes('|')) runs.at(-1)?.push(line);
    else if (runs.at(-1)?.length) runs.push([]);
  }
  return runs;
}

export function tableRowsIn(page: Page, mentioned: Mentioned): Statement[] {
  return tablesIn(page).flatMap(([head, ruler, ...rows]) => {
    if (!head || !RULER.test(ruler?.text ?? '')) return [];
    const column = (label: RegExp): number => cellsOf(head).findIndex((title) => label.test(plain(title)));
    const [reason, condition, target, date] = [column(REASON), column(CONDITION), column(TARGET), column(DATE)];
    if (condition < 0 && (reason < 0 || (target < 0 && date < 0))) return [];
    return rows.map((row) => {
      const cells = cellsOf(row);
      const targets = mentioned(cells[target] ?? '', true);
      const others = cells.filter((_, at) => at !== reason && at !== condition).join(' | ');
      return {
        about: targets.length > 0 ? targets : mentioned(others),
        reason: said(cells[reason]),
        condition: said(cells[condition]),
        line: row.number,
        written: dayIn(cells[date]),
      };
    });
  });
}
