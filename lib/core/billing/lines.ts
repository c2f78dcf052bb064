// What a provider says it billed. These are sums over days, kept apart from requests and never added to them.
import { groupBy, sumOf } from '../collections';

export const BILL_PROVIDERS = ['anthropic', 'openai', 'cursor'] as const;
export type BillProvider = (typeof BILL_PROVIDERS)[number];
export const PROVIDER_NAMES: Record<BillProvider, string> = {
  anthropic: 'Anthropic',
  openai: 'OpenAI',
  cursor: 'Cursor',
};
export const PULLED_PROVIDERS = ['anthropic', 'openai'] as const;
export type PulledProvider = (typeof PULLED_PROVIDERS)[number];

/** `usage` has tokens and `cost` has money. `claude-code` restates a part of both. Cursor's `usage` has money too. */
export const BILL_REPORTS = ['usage', 'cost', 'claude-code'] as const;
export type BillReport = (typeof BILL_REPORTS)[number];
export const REPORT_NAMES: Record<BillReport, string> = { usage: 'usage', cost: 'cost', 'claude-code': 'Claude Code' };

export const DEFAULT_ACCOUNT = 'default';
export const MOST_EXPORT_BYTES = 20 * 2 ** 20;
export const EXPORT_TOO_LARGE = `It is over ${MOST_EXPORT_BYTES / 2 ** 20} MiB. Export a shorter period at a time.`;
/** The tier of usage that a plan includes. */
export const PLAN_TIER = 'plan';

/** How to read what a spreadsheet left ambiguous. */
export const DATE_ORDERS = ['dmy', 'mdy'] as const;
export const DECIMAL_MARKS = ['point', 'comma'] as const;
export interface Notation {
  dates?: (typeof DATE_ORDERS)[number];
  decimal?: (typeof DECIMAL_MARKS)[number];
}

export const TOKEN_KINDS = ['input', 'cacheRead', 'cacheWrite', 'output'] as const;
/** As in a request, the token kinds do not overlap, and `cacheWrite1h` is part of the writes. */
export const COUNTS = [...TOKEN_KINDS, 'cacheWrite1h', 'webSearches'] as const;

export interface BillLine extends Record<(typeof COUNTS)[number], number> {
  /** As the provider spells it. Null when the report is not split by model. */
  model: string | null;
  /** `model` names a fee, such as web search. */
  fee: boolean;
  /** These three are null when standard. */
  tier: string | null;
  speed: string | null;
  region: string | null;
  longContext: boolean;
  nanoUsd: number | null;
}

/** One row of an export. Rows with different `parts` cannot hold the same usage. A blank part was not split out. */
export interface ExportRow {
  day: string;
  parts: Record<string, string>;
  line: BillLine;
}

export interface BillExport {
  provider: BillProvider;
  report: BillReport;
  organisation: string | null;
  /** Hashes of the workspaces, projects and keys that it names, by which its account is recognised. */
  marks: string[];
  from: string;
  to: string;
  rows: ExportRow[];
}

/** Field by field, since spreading takes a fifth of a large import's time. */
export function billLine(given: Partial<BillLine>): BillLine {
  const { model = null, fee = false, tier = null, speed = null, region = null, longContext = false } = given;
  const {
    input = 0,
    cacheRead = 0,
    cacheWrite = 0,
    output = 0,
    cacheWrite1h = 0,
    webSearches = 0,
    nanoUsd = null,
  } = given;
  return {
    model,
    fee,
    tier,
    speed,
    region,
    longContext,
    input,
    cacheRead,
    cacheWrite,
    output,
    cacheWrite1h,
    webSearches,
    nanoUsd,
  };
}

export const tokensIn = (lines: BillLine[]): number =>
  sumOf(lines, ({ input, cacheRead, cacheWrite, output }) => input + cacheRead + cacheWrite + output);
export const nanoUsdIn = (lines: BillLine[]): number => sumOf(lines, ({ nanoUsd }) => nanoUsd ?? 0);

/** One line per model and terms, in a fixed order. */
export function compactLines(lines: BillLine[]): BillLine[] {
  if (lines.length === 1) return lines.map(billLine);
  const groups = groupBy(lines, (line) =>
    [line.model, line.fee, line.tier, line.speed, line.region, line.longContext, line.nanoUsd === null].join('\n'),
  );
  return [...groups]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, group]) => {
      const sum = billLine({ ...group[0], nanoUsd: group[0].nanoUsd === null ? null : nanoUsdIn(group) });
      for (const kind of COUNTS) sum[kind] = sumOf(group, (line) => line[kind]);
      return sum;
    });
}

const DECIMAL = /^([+-]?)(?=\.?\d)(\d{0,40})(?:\.(\d{0,80}))?(?:e([+-]?\d{1,5}))?$/i;

/** Decimal text to whole nanodollars, without passing through a float. Undefined unless it is such an amount. */
export function parseNanoUsd(text: string, unit: 'dollars' | 'cents'): number | undefined {
  const [matched, sign, whole, fraction = '', exponent = '0'] = DECIMAL.exec(text) ?? [];
  if (!matched) return undefined;
  const shift = Math.max(-200, Math.min(200, Number(exponent) - fraction.length + (unit === 'cents' ? 7 : 9)));
  const [digits, scale] = [BigInt(whole + fraction), 10n ** BigInt(Math.abs(shift))];
  const nanoUsd = Number(shift >= 0 ? digits * scale : (digits + scale / 2n) / scale);
  if (!Number.isSafeInteger(nanoUsd)) return undefined;
  return sign === '-' ? 0 - nanoUsd : nanoUsd;
}
