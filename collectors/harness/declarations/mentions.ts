// Which components a stretch of prose is about.
import path from 'node:path/posix';
import type { ScannedComponent } from '@/lib/core/harness/inventory';
import type { Found, Survey } from '../survey';

const WORD = /[\w.:/@-]*\w/g;
const KIND_WORDS: Record<string, RegExp> = {
  skill: /skill|스킬/i,
  agent: /agent|에이전트/i,
  command: /command|커맨드|명령/i,
  hook: /hook|훅/i,
  'mcp-server': /mcp/i,
  rule: /rule|규칙/i,
  plugin: /plugin|플러그인/i,
};

/** Each end of each of its paths, such as `agents/qa.md` and `qa.md`. */
function pathsOf(survey: Survey, { component: { kind, path: file, lines }, script }: Found): string[] {
  const own = script ? [survey.shown(script)] : lines === null ? [] : [file];
  const all =
    kind === 'skill' ? [file, path.dirname(file)] : [...own, ...own.map((each) => each.replace(/\.\w+$/, ''))];
  const ends = all.flatMap((each) => each.split('/').map((_, index, steps) => steps.slice(index).join('/')));
  return ends.filter((end) => !/^skill\.md$/i.test(end) && (kind !== 'instructions' || end === file));
}

/** A name that is also an ordinary word counts only in code, beside its kind, or where `bare` says that names are expected. */
export type Mentioned = (text: string, bare?: boolean) => ScannedComponent[];

export function mentionFinder(survey: Survey): Mentioned {
  const index = new Map<string, Set<ScannedComponent>>();
  for (const found of survey.found) {
    const { component } = found;
    for (const spelling of [component.name, ...component.aliases, ...pathsOf(survey, found)]) {
      index.set(spelling.toLowerCase(), (index.get(spelling.toLowerCase()) ?? new Set()).add(component));
    }
  }
  return (text, bare = false) => {
    const named = [...text.matchAll(WORD)].flatMap(({ 0: word, index: at }) => {
      const candidates = [...(index.get(word.toLowerCase().replace(/^(\.?\/|@)/, '')) ?? [])];
      const beside = text.slice(Math.max(0, at - 10), at) + text.slice(at + word.length, at + word.length + 11);
      const ofKind = candidates.filter(({ kind }) => KIND_WORDS[kind]?.test(beside));
      if (ofKind.length > 0) return ofKind;
      return bare || /[-_./:]/.test(word) || text[at - 1] === '`' ? candidates : [];
    });
    // Prose about any component tends to mention CLAUDE.md too.
    const particular = named.filter(({ kind }) => kind !== 'instructions');
    return [...new Set(particular.length > 0 ? particular : named)];
  };
}
