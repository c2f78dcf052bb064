// Numbers as spreadsheets write them. The file as a whole says which mark is the decimal one.
import type { Notation } from '@/lib/core/billing/lines';

export type DecimalMark = NonNullable<Notation['decimal']>;

const SHAPES: Record<DecimalMark, RegExp> = {
  point: /^[+-]?(\d+|[1-9]\d{0,2}(,\d{2,3})*,\d{3})?(\.\d*)?(e[+-]?\d+)?$/i,
  comma: /^[+-]?(\d+|[1-9]\d{0,2}(\.\d{3})+)?(,\d*)?(e[+-]?\d+)?$/i,
};

/** The number as plain decimal text, if it can be read with that mark. */
export function plainNumber(cell: string, mark: DecimalMark): string | undefined {
  if (cell.length > 100) return undefined;
  const bare = cell
    .replace(/US\$|USD|\$/i, '')
    .replace(/(?<=\d)[\s'’](?=\d{3}(\D|$))/g, '')
    .trim()
    .replace('−', '-')
    .replace(/^\(\s*(.*?)\s*\)$|^(.*)-$|^-\s+(.*)$/, '-$1$2$3');
  if (!/^[+-]?[.,]?\d/.test(bare) || !SHAPES[mark].test(bare)) return undefined;
  return mark === 'point' ? bare.replaceAll(',', '') : bare.replaceAll('.', '').replace(',', '.');
}

/** A count is whole, which rules out more readings. */
export function plainCount(cell: string, mark: DecimalMark): string | undefined {
  const plain = plainNumber(cell, mark);
  return plain !== undefined && Number.isSafeInteger(Number(plain)) && Number(plain) >= 0 ? plain : undefined;
}

/** `1.23E+11` has lost its last digits. */
export function isRounded(plain: string): boolean {
  const [, fraction = '', exponent = '0'] = /(?:\.(\d*))?e\+?(\d+)$/i.exec(plain) ?? [];
  return Number(exponent) > fraction.length;
}
