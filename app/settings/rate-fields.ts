import type { TokenRates } from '@/lib/core/rates';
import { keysOf } from '../_lib/labels';

export const RATE_LABELS: Record<keyof TokenRates, string> = {
  input: 'Input',
  output: 'Output',
  cacheRead: 'Cache read',
  cacheWrite: 'Cache write',
  cacheWrite1h: '1-hour write',
};

export const RATE_KINDS = keysOf(RATE_LABELS);
