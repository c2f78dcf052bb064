// jsonc-parser's own `modify` reformats neighbouring lines and deletes comments beside what it removes.
import { createScanner, findNodeAtLocation, type JSONPath, type Node, parseTree } from 'jsonc-parser';

const endOf = ({ offset, length }: Node): number => offset + length;
const splice = (text: string, from: number, to: number, put = ''): string => text.slice(0, from) + put + text.slice(to);
const indentAt = (text: string, offset: number): string =>
  text.slice(text.lastIndexOf('\n', offset) + 1).match(/^[ \t]*/)?.[0] ?? '';

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** Adds a last member, laid out as the file is. */
function append(text: string, parent: Node, key: string | number, value: unknown): string {
  const label = typeof key === 'string' ? `${JSON.stringify(key)}: ` : '';
  const last = parent.children?.at(-1);
  const close = endOf(parent) - 1;
  const multiline = text.slice(parent.offset, close).includes('\n');
  if (last && !multiline) return splice(text, endOf(last), endOf(last), `, ${label}${JSON.stringify(value)}`);

  const [newline, step] = [text.includes('\r\n') ? '\r\n' : '\n', text.match(/^[ \t]+(?=")/m)?.[0] ?? '  '];
  const outer = newline + indentAt(text, parent.offset);
  const member = `\n${label}${JSON.stringify(value, null, step)}`.replaceAll('\n', outer + step);
  const afterComments = text.slice(0, close).trimEnd().length;
  const added = splice(text, afterComments, afterComments, multiline ? member : member + outer);
  return last ? splice(added, endOf(last), endOf(last), ',') : added;
}

function remove(text: string, node: Node): string {
  const member = node.parent?.type === 'property' ? node.parent : node;
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const own = commaAfter(text, member);
  const rest = own === undefined ? text : splice(text, own, own + 1);
  // The line break before it may be what ends a comment, so it goes only if another follows.
  const gap = /^[ \t]*\r?\n/.test(rest.slice(endOf(member))) ? /(?<!\s)\s*$/ : /(?<![ \t])[ \t]*$/;
  const removed = splice(rest, rest.slice(0, member.offset).search(gap), endOf(member));
  const leading = own === undefined && previous ? commaAfter(removed, previous) : undefined;
  return leading === undefined ? removed : splice(removed, leading, leading + 1);
}

/** Sets one value, or removes it if `value` is undefined, and leaves all other bytes alone. Its parent must exist. */
export function editJson(text: string, path: JSONPath, value: unknown): string {
  const root = parseTree(text) as Node;
  const node = findNodeAtLocation(root, path);
  if (value === undefined) return node ? remove(text, node) : text;
  if (node) return splice(text, node.offset, endOf(node), JSON.stringify(value));
  const parent = findNodeAtLocation(root, path.slice(0, -1));
  return parent ? append(text, parent, path.at(-1) ?? '', value) : text;
}
