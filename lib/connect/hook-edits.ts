import { list, object, text } from '@/collectors/fields';
import type { ClientSettings } from '@/collectors/settings';
import { hookCommand, isOurs, type Runner, readStatusCommand, statusCommand } from './commands';
import type { Document, Path } from './document';

interface OurHook {
  event: string;
  path: Path;
  command: string;
}

export function ourHooks(document: Document): OurHook[] {
  return Object.entries(object(document.get(['hooks']))).flatMap(([event, groups]) =>
    list(groups).flatMap((group, groupIndex) =>
      list(object(group).hooks).flatMap((handler, index) => {
        const { command } = object(handler);
        return isOurs(command) ? [{ event, command, path: ['hooks', event, groupIndex, 'hooks', index] }] : [];
      }),
    ),
  );
}

/** The last goes first, so that the paths of the others hold. */
export function removeHooks(document: Document, hooks: OurHook[], original?: Document): void {
  for (const { path } of hooks.toReversed()) {
    const sharesGroup = list(document.get(path.slice(0, -1))).length > 1;
    document.remove(sharesGroup ? path : path.slice(0, 3), original);
  }
}

/** Ours go last and then stay in place, because Codex remembers by position which hooks are trusted. */
export function addHooks(document: Document, { client, hooks }: ClientSettings, runner: Runner): void {
  const command = hookCommand(runner, client, hooks.asynchronous);
  const present = ourHooks(document);
  const isWanted = (hook: OurHook): boolean =>
    hooks.events.includes(hook.event) && hook === present.find(({ event }) => event === hook.event);
  const unwanted = present.filter((hook) => !isWanted(hook));
  removeHooks(document, unwanted);

  for (const event of hooks.events) {
    const held = ourHooks(document).find((hook) => hook.event === event);
    const next = list(document.get(['hooks', event])).length;
    if (held) document.set([...held.path, 'command'], command);
    else document.set(['hooks', event, next], { hooks: [hooks.handler(command)] });
  }
}

export function addStatusLine(document: Document, key: string, client: string, runner: Runner): void {
  const command = text(document.get([key, 'command']));
  const held = isOurs(command) ? readStatusCommand(command) : { own: command };
  if (document.get([key]) === undefined) {
    document.set([key], { type: 'command', command: statusCommand(runner, client) });
  } else if (command && held) {
    document.set([key, 'command'], statusCommand(runner, client, held.own));
  }
}

export function removeStatusLine(document: Document, key: string): void {
  const held = readStatusCommand(text(document.get([key, 'command'])));
  if (held) document.set(held.own === undefined ? [key] : [key, 'command'], held.own);
}
