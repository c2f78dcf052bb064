/** For text whose size is known only in characters. Tokenizers differ, so whatever uses it is an estimate. */
export const CHARS_PER_TOKEN = 4;
