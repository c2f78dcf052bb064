import { list, object, text } from '../fields';
import type { Json } from '../format';

/** Content is a string or a list of blocks. The text is looked at, never kept. */
export function contentText(content: unknown): string {
  if (typeof content === 'string') return content;
  return text(object(list(content).find((block) => object(block).type === 'text')).text);
}

export const messageText = (record: Json): string => contentText(object(record.message).content);

export function blocksOf(record: Json, type: string): Json[] {
  return list(object(record.message).content).filter((block): block is Json => object(block).type === type);
}
