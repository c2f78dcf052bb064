// How teams word reasons and deletion conditions, in English or Korean.
import { z } from 'zod';
import type { ScannedComponent } from '@/lib/core/harness/inventory';
import { proseOf } from '../survey';

export interface Statement {
  about: ScannedComponent[];
  reason: string | null;
  condition: string | null;
  line: number;
  written: string | null;
}

export const CONDITION =
  /^((deletion|delete|removal|retirement|sunset) (conditions?|criteria|triggers?)|(delete|remove)[ -]when|when to (delete|remove)|(삭제|제거|폐기) ?(조건|기준))/i;
export const REASON = /^(reasons?|why|rationale|(변경 ?|도입 ?)?(사유|이유))/i;
export const CONTEXT = /^(context|background|problem|맥락|배경|컨텍스트|상황|문제)/i;
export const TARGET = /^(targets?|components?|applies to|files?|(적용 ?|변경 ?)?대상|구성 ?요소|컴포넌트)/i;
export const DECISION = /^(decision|결정)/i;
export const STATUS = /^(status|상태)/i;
export const DATE = /^(date|날짜|일자|작성일)/i;
export const VOID = /^\W*(superseded|rejected|deprecated|withdrawn)|^[^가-힣\w]*(폐기|대체|기각|철회)/i;

export const plain = (text: string): string =>
  text
    .replace(/\*\*|__/g, '')
    .replace(/^[^\p{L}`]+/u, '')
    .trim();

export function said(text = ''): string | null {
  const prose = proseOf(text.replace(/^\s*([-*+]|\d+\.) +(\[[ x]\] )?/gm, '').replaceAll('**', ''));
  return prose &&
    !/^(\W*|n\/a|none|tbd|todo|\{.*\})$/i.test(prose.replace(/[가-힣]/g, 'k')) &&
    !/^(없음|미정)$/.test(prose)
    ? prose
    : null;
}

export function dayIn(text = ''): string | null {
  const [, year, month = '', day = ''] = text.match(/(20\d\d)[-./년] ?(\d\d?)[-./월] ?(\d\d?)/) ?? [];
  return z.iso.date().safeParse(`${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`).data ?? null;
}
