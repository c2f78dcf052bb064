import { claudeCode } from './claude-code/format';
import type { FileFormat } from './format';

export const FORMATS: FileFormat[] = [claudeCode];

/** Raise it when an adapter gets more out of the same files. Every file that still exists is then read again. */
export const READER_VERSION = 1;
