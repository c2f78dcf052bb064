// Skills, commands and agents: what a model or a person invokes by name.
import path from 'node:path';
import { roleByName } from '@/lib/core/components/roles';
import type { ScannedComponent } from '@/lib/core/harness/inventory';
import { cleanName } from '@/lib/core/text';
import { object } from '../fields';
import { addHooks } from './hooks';
import { isOn, namesIn, type Page, scalar } from './markdown';
import { measured, type Origin, proseOf, type Survey } from './survey';
import { type Entry, relativeTo, type TextFile } from './tree';

/** Claude Code cuts a listing's entry there. */
const MOST_LISTED_CHARS = 1536;
const VERIFIES =
  /^(independently )?(reviews|verifies|audits|critiques)\b|^(an? )?([\w-]+ ){0,3}(reviewer|verifier|auditor)\b/i;

const isSkillFile = ({ name, isFolder }: Entry): boolean => !isFolder && name.toLowerCase() === 'skill.md';
const qualified = ({ plugin }: Origin, name: string): string => (plugin ? `${plugin}:${name}` : name);
const stemOf = (file: string): string => path.parse(file).name;

interface Invocable extends Pick<ScannedComponent, 'kind'> {
  /** The first is the one that sessions use. */
  names: string[];
  description: string;
  /** Whether the model is told of it. */
  listed: boolean;
}

function add(
  survey: Survey,
  origin: Origin,
  file: TextFile | Page,
  { kind, names, description, listed }: Invocable,
): void {
  const own = names.filter(Boolean);
  const [name = '', ...aliases] = [...own.map((each) => qualified(origin, each)), ...own];
  const page = 'fields' in file ? file : undefined;
  // Without a description the client lists the body's first line, which is counted but not kept.
  const entry = `- ${name}: ${(description || page?.body.trimStart().split('\n', 1)[0] || '').slice(0, MOST_LISTED_CHARS)}\n`;
  const role = roleByName(kind, name) ?? (kind === 'agent' && VERIFIES.test(description) ? 'verifier' : null);
  const described = { kind, name, aliases, role, description: proseOf(description), modelInvocable: listed };
  const found = survey.add(
    origin,
    file.path,
    { ...described, ...measured(file), promptChars: listed ? entry.length : 0 },
    { page },
  );
  if (!found || !page) return;
  if (page.unclosed)
    survey.report('unreadable-file', found, 1, 'Its frontmatter has no closing ---, so none of its fields apply.');
  addHooks(survey, origin, file.path, page.fields.hooks);
}

const describedIn = ({ fields }: Page): Pick<Invocable, 'description' | 'listed'> => ({
  description: [fields.description, fields.when_to_use].map(scalar).join(' ').trim(),
  listed: !isOn(fields['disable-model-invocation']),
});

/** Each folder with a SKILL.md. What lies below one is that skill's own material. */
export function addSkills(survey: Survey, origin: Origin, start: string): void {
  for (const [folder, entries] of survey.tree.folders(start, (_, siblings) => !siblings.some(isSkillFile))) {
    addSkillAt(survey, origin, folder, entries);
  }
}

export function addSkillAt(survey: Survey, origin: Origin, folder: string, entries: Entry[]): void {
  const file = entries.find(isSkillFile);
  const page = file && survey.page(file.path);
  if (!page) return;
  const names = [scalar(page.fields.name), path.basename(folder)];
  if (origin.client === 'claude-code' && !origin.plugin) names.reverse();
  const { description, listed } = describedIn(page);
  const policy = origin.client === 'codex' ? survey.tree.read(path.join(folder, 'agents', 'openai.yaml'))?.text : '';
  const byHandOnly = /^[ \t]*allow_implicit_invocation: *false/m.test(policy ?? '');
  add(survey, origin, page, { kind: 'skill', names, description, listed: listed && !byHandOnly });
}

/** A manifest can name one file instead of a folder. */
function definitionsIn(survey: Survey, start: string, origin: Origin): string[] {
  const wanted = origin.client === 'claude-code' ? /\.md$/i : /\.(md|toml)$/i;
  return (wanted.test(start) ? [start] : survey.tree.files(start, wanted)).filter((file) => stemOf(file) !== 'README');
}

export function addCommands(survey: Survey, origin: Origin, start: string, prefix = ''): void {
  for (const file of definitionsIn(survey, start, origin)) {
    const steps = (relativeTo(start, file) || path.basename(file)).replace(/\.\w+$/, '').split('/');
    const content = file.endsWith('.toml') ? survey.tree.read(file) : survey.page(file);
    if (!content) continue;
    const { description, listed } =
      'fields' in content
        ? describedIn(content as Page)
        : { description: scalar(survey.settings(file).description), listed: false };
    const names = [prefix + steps.join(':')];
    add(survey, origin, content, {
      kind: 'command',
      names,
      description,
      listed: listed && origin.client === 'claude-code',
    });
  }
}

export function addAgents(survey: Survey, origin: Origin, start: string): void {
  for (const file of definitionsIn(survey, start, origin)) {
    const content = file.endsWith('.toml') ? survey.tree.read(file) : survey.page(file);
    if (!content) continue;
    const fields = 'fields' in content ? (content as Page).fields : survey.settings(file);
    // Below the top, a file without frontmatter is material for an agent, and no agent itself.
    if (!fields.name && !fields.description && path.dirname(file) !== start) continue;
    const names = [scalar(fields.name), stemOf(file)];
    add(survey, origin, content, { kind: 'agent', names, description: scalar(fields.description), listed: true });
  }
}

/** Codex also takes agents as `[agents.NAME]` tables in its settings. */
export function addAgentTables(survey: Survey, origin: Origin, file: string, tables: unknown): void {
  for (const [name, table] of Object.entries(object(tables))) {
    const description = proseOf(scalar(object(table).description));
    const known = survey.found.some(({ component }) => component.kind === 'agent' && component.name === name);
    if (description && !known) survey.add(origin, file, { kind: 'agent', name, description, modelInvocable: true });
  }
}

export function notePreloads({ found }: Survey): void {
  const skills = found.map(({ component }) => component).filter(({ kind }) => kind === 'skill');
  for (const { component: agent, page } of found) {
    const wanted = new Set(agent.kind === 'agent' ? namesIn(page?.fields.skills).map(cleanName) : []);
    if (wanted.size === 0) continue;
    const elsewhere = new Set(wanted);
    for (const { name, aliases, preloadedBy } of skills) {
      if ([name, ...aliases].some((each) => wanted.has(each)) && preloadedBy.length < 100) preloadedBy.push(agent.name);
      for (const each of [name, ...aliases]) elsewhere.delete(each);
    }
    if (elsewhere.size > 0) agent.preloads = [...elsewhere].filter(Boolean).slice(0, 100);
  }
}
