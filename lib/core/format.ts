// A fixed locale makes the server's text and the browser's the same.
const LOCALE = 'en-US';
const WHOLE = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 0 });
const COMPACT = new Intl.NumberFormat(LOCALE, { notation: 'compact', maximumSignificantDigits: 3 });
const CENTS = new Intl.NumberFormat(LOCALE, { minimumFractionDigits: 2, maximumFractionDigits: 2 });
const EXACT = new Intl.NumberFormat(LOCALE, { minimumFractionDigits: 2, maximumFractionDigits: 6 });

export function formatCount(count: number): string {
  return WHOLE.format(count);
}

export function formatCompact(count: number): string {
  return COMPACT.format(count).replace('K', 'k');
}

export function countOf(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

/** Cents, or more digits where cents would make a real amount look like nothing. */
export function formatMoney(usd: number): string {
  if (usd < 0) return `−${formatMoney(-usd)}`;
  if (usd === 0 || usd >= 0.01) return `$${CENTS.format(usd)}`;
  return usd < 0.0001 ? '<$0.0001' : `$${usd.toFixed(4)}`;
}

export function formatRate(usdPerMillion: number): string {
  return `$${EXACT.format(usdPerMillion)}`;
}

/** Only none is 0% and only all is 100%. */
export function formatPercent(share: number): string {
  if (share === 0 || share === 1) return `${share * 100}%`;
  if (share < 0.001) return '<0.1%';
  if (share > 0.999 && share < 1) return '>99.9%';
  return `${(share * 100).toFixed(1)}%`;
}

export function formatBytes(bytes: number): string {
  const units = ['B', 'kB', 'MB', 'GB', 'TB'];
  const power = Math.max(0, Math.min(Math.floor(Math.log10(bytes / 0.9995) / 3), units.length - 1));
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${units[power]}`;
}

export function formatDuration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return seconds < 1 ? '<1s' : `${seconds}s`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return `${minutes}m`;
  const hours = Math.floor(minutes / 60);
  return hours < 24 ? `${hours}h ${minutes % 60}m` : `${Math.floor(hours / 24)}d ${hours % 24}h`;
}

export function known<Value>(value: Value | null, format: (value: Value) => string, otherwise = 'unknown'): string {
  return value === null ? otherwise : format(value);
}

const TIME_ORDERED_UUID = /^[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f-]{21}$/;

/** Codex's ids start with the time, so only their end tells neighbours apart. */
export function shortId(id: string): string {
  return TIME_ORDERED_UUID.test(id) ? id.slice(-8) : Array.from(id).slice(0, 8).join('');
}

export function shareOf(part: number, whole: number): number | null {
  return whole > 0 ? part / whole : null;
}
