// A hook is known by its event and its script. Its arguments can be secret, so not even its hash covers them.
import path from 'node:path';
import { groupBy } from '@/lib/core/collections';
import { roleByName } from '@/lib/core/components/roles';
import { hookProgram, hookScriptName } from '@/lib/core/harness/hook-names';
import type { ScannedComponent } from '@/lib/core/harness/inventory';
import { isOwnHook } from '@/lib/core/harness/own-hook';
import { list, name, object, text, time } from '../fields';
import type { Json } from '../format';
import { shortHash } from '../hash';
import { doesNothing } from './checks/idle-script';
import { expandRoots, isBuilt } from './paths';
import { statOf } from './stamp';
import type { Origin, Survey } from './survey';
import { isInside, MOST_FILE_BYTES } from './tree';

const SCRIPT = /\.(sh|bash|zsh|py|[cm]?[jt]s|rb|pl|ps1|cmd|bat)$/i;
const BEFORE_AN_ACTION = /^(PreToolUse|PermissionRequest|BeforeTool)$/;
const BLOCKS = /exit[ (]2|\b(deny|block)\b/i;
const IRREVERSIBLE =
  /\brm\b|force|--hard|\bdrop\b|truncate|destroy|destruct|irreversible|\.env\b|secret|credential|\bprod/i;

interface Handler {
  event: string;
  matcher: string;
  command: string;
  name: string;
  settings: Json;
}

function handlersIn(events: unknown): Handler[] {
  return Object.entries(object(events)).flatMap(([event, groups]) =>
    list(groups).flatMap((group) =>
      list(object(group).hooks).flatMap((handler) => {
        const settings = object(handler);
        const command = text(settings.command ?? settings.url);
        if (isOwnHook(command) || isOwnHook(settings.name) || command.includes('/api/v1/hooks/')) return [];
        const script = hookScriptName(command) ?? (text(settings.type) || 'command');
        return [{ event, matcher: text(object(group).matcher), command, name: `${event}:${script}`, settings }];
      }),
    ),
  );
}

/** Null for a program on the PATH, or a path that only the shell could work out. */
function scriptOf(survey: Survey, origin: Origin, { command, settings }: Handler): string | null {
  if (settings.url) return null;
  const rooted = command.replace(/\$\(git rev-parse --show-toplevel[^)]*\)/g, '$PROJECT_ROOT');
  const program = hookProgram([rooted, ...list(settings.args).map((word) => JSON.stringify(word))].join(' ')) ?? '';
  if (!program.includes('/') && !SCRIPT.test(program)) return null;
  const expanded = expandRoots(program, survey, origin);
  if (expanded === null || path.isAbsolute(expanded)) return expanded;
  // Relative to wherever the session runs, which is known only for a project's own hooks.
  const moves = /(^|[\s;&])cd\s+(?!"?\$\{?\w*PROJECT_(DIR|ROOT)\}?"?\s*(&&|;))/.test(rooted);
  const onPath = !program.includes('/') && rooted.trimStart().startsWith(program);
  const isPackage = program.startsWith('@') || (/\b(npx|bunx|uvx|dlx)\b/.test(rooted) && !SCRIPT.test(program));
  return origin.scope !== 'project' || moves || onPath || isPackage ? null : path.resolve(origin.base, expanded);
}

function roleOf({ event, name: hook, command, settings }: Handler, code: string): ScannedComponent['role'] {
  const all = `${command} ${text(settings.prompt)} ${code}`;
  const guards =
    BEFORE_AN_ACTION.test(event) && (BLOCKS.test(all) || Boolean(settings.prompt)) && IRREVERSIBLE.test(all);
  return guards ? 'guard' : roleByName('hook', hook);
}

export function addHooks(survey: Survey, origin: Origin, file: string, events: unknown): void {
  const { root, project } = survey.ground;
  for (const [hook, handlers] of groupBy(handlersIn(events), (handler) => handler.name)) {
    const [first] = handlers;
    const named = scriptOf(survey, origin, first);
    // What a project's hook runs from outside the project differs from machine to machine.
    const script =
      named && (project === null || isInside(root, named)) && !isBuilt(path.relative(root, named)) ? named : null;
    const isMissing = script !== null && !survey.tree.exists(script);
    const isSmall = script !== null && Number(statOf(script)?.size) < (SCRIPT.test(script) ? MOST_FILE_BYTES : 16_384);
    const code = isSmall ? survey.tree.read(script) : null;
    const matchers = [...new Set(handlers.map(({ matcher }) => matcher))];
    const described = {
      kind: 'hook' as const,
      name: hook,
      aliases: [hook.slice(first.event.length + 1)],
      event: name(first.event),
      matcher: matchers.includes('') ? null : name(matchers.join('|')),
      hash: shortHash(
        hook,
        matchers.join('|'),
        code?.text.trimEnd() ?? '',
        ...handlers.map(({ settings }) => text(settings.prompt)),
      ),
      role: roleOf(first, code?.text ?? ''),
      ...(code && { changedAt: time(code.modifiedAt) }),
    };
    const found = survey.add(origin, file, described, { script: script ?? undefined });
    if (!found) continue;

    const content = survey.tree.read(file)?.text ?? '';
    const at = content.indexOf(described.aliases[0] ?? '', content.indexOf(first.event));
    const line = at < 0 ? null : content.slice(0, at).split('\n').length;
    if (isMissing) {
      survey.report(
        'hook-script-missing',
        found,
        line,
        `The ${first.event} hook runs ${survey.shown(script)}, which does not exist.`,
      );
    } else if (
      code ? doesNothing(code.text) : handlers.every(({ command }) => command !== '' && doesNothing(command))
    ) {
      const what = code ? survey.shown(code.path) : 'its command';
      survey.report('hook-does-nothing', found, line, `The ${first.event} hook does nothing: ${what} only exits 0.`);
    }
  }
}
