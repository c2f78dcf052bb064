import { list, object, text } from '@/collectors/fields';
import type { ClientSettings } from '@/collectors/settings';
import { hookCommand, isOurs, type Runner, statusCommand, wrappedIn } from './commands';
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

/** Removes a value, and with it each parent that would be left empty, unless the original file had that parent. */
export function removeUpwards(document: Document, path: Path, original: Document | undefined): void {
  const above = path.slice(0, -1);
  const alone = Object.keys(document.get(above) ?? {}).length === 1;
  if (above.length > 0 && alone && original?.get(above) === undefined) removeUpwards(document, above, original);
  else document.set(path, undefined);
}

/** The last goes first, so that the paths of the others hold. */
export function removeHooks(document: Document, hooks: OurHook[], original?: Document): void {
  for (const { path } of hooks.toReversed()) {
    const sharesGroup = list(document.get(path.slice(0, -1))).length > 1;
    removeUpwards(document, sharesGroup ? path : path.slice(0, 3), original);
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
  const own = isOurs(command) ? wrappedIn(command) : command;
  if (document.get([key]) === undefined)
    document.set([key], { type: 'command', command: statusCommand(runner, client) });
  else if (command) document.set([key, 'command'], statusCommand(runner, client, own));
}

export function removeStatusLine(document: Document, key: string): void {
  const command = document.get([key, 'command']);
  if (!isOurs(command)) return;
  const own = wrappedIn(command);
  document.set(own === undefined ? [key] : [key, 'command'], own);
}
