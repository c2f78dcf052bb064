// Deletion conditions in decision records and instruction files.
import type { ScannedComponent } from '@/lib/core/harness/inventory';
import { type Line, type Page, scalar } from '../markdown';
import type { Mentioned } from './mentions';
import {
  CONDITION,
  CONTEXT,
  DATE,
  DECISION,
  dayIn,
  plain,
  REASON,
  STATUS,
  type Statement,
  said,
  TARGET,
  VOID,
} from './wording';

/** More components than this, and a record is about the harness at large. */
const MOST_SUBJECTS = 3;

/** A heading with what stands under it, or a `Label: text` line with the list that follows. */
interface Part {
  label: string;
  text: string;
  line: number;
  /** The headings above it, nearest first. */
  above: Heading[];
}
interface Heading extends Part {
  depth: number;
}

function partsOf(lines: Line[]): Part[] {
  const parts: Part[] = [];
  let above: Heading[] = [];
  let labelled: Part | undefined;
  for (const { text, number: line, isCode } of lines) {
    const [, marks, title = ''] = (isCode ? null : text.match(/^(#{1,6}) +(.*)/)) ?? [];
    const [, label, rest = ''] =
      (isCode || marks ? null : plain(text).match(/^([\p{L} ()/-]{2,40})(?:[:：](.*)|$)/u)) ?? [];
    const isLabel =
      label &&
      (/[:：]/.test(text) || text.startsWith('**')) &&
      !(labelled?.text.trim() === '' && /^\s*[-*] /.test(text));
    if (marks) above = above.filter(({ depth }) => depth < marks.length);
    for (const heading of above) heading.text += `${text}\n`;
    if (marks) {
      const heading = { label: plain(title), text: '', line, above, depth: marks.length };
      [above, labelled] = [[heading, ...above], undefined];
      parts.push(heading);
    } else if (isLabel) {
      labelled = { label, text: rest, line, above };
      parts.push(labelled);
    } else if (labelled) {
      const ends =
        labelled.text.trim() !== '' && (text.trim() === '' || (/^[-*] /.test(text) && !labelled.text.startsWith('\n')));
      if (ends) labelled = undefined;
      else labelled.text += `\n${text}`;
    }
  }
  return parts;
}

/** Each "Deletion condition", put down to the components that its record is about. */
export function conditionsIn(page: Page, mentioned: Mentioned): Statement[] {
  const parts = partsOf(page.lines);
  return parts
    .filter(({ label }) => CONDITION.test(label))
    .slice(0, 200)
    .flatMap((part) => {
      const { above, line } = part;
      const condition = said(`${part.label.split(/[:：]/)[1] ?? ''} ${part.text}`);
      // One file can hold many records, so the nearest enclosing section that has the field gives it.
      const field = (label: RegExp): string | undefined =>
        [...above, undefined]
          .map((heading) =>
            parts.find((other) => other.above[0] === heading && other.text.trim() && label.test(other.label)),
          )
          .find(Boolean)?.text;
      if (!condition || VOID.test(scalar(page.fields.status) || (field(STATUS) ?? '').trim())) return [];
      const titles = [...above.map(({ label }) => label), scalar(page.fields.title)];
      const candidates = [
        () => mentioned(field(TARGET) ?? '', true),
        ...[...titles, field(DECISION) ?? '', condition, above[0]?.text ?? page.body].map(
          (text) => () => mentioned(text),
        ),
      ];
      const about = candidates.reduce<ScannedComponent[]>((found, find) => (found.length > 0 ? found : find()), []);
      if (
        new Set(about.map(({ kind, name, aliases }) => (kind === 'hook' ? aliases[0] : name))).size > MOST_SUBJECTS &&
        !field(TARGET)
      )
        return [];
      const reason = said((field(REASON) ?? field(CONTEXT))?.trim().split('\n\n')[0]);
      return [{ about, reason, condition, line, written: dayIn(scalar(page.fields.date) || field(DATE)) }];
    });
}
