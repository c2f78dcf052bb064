// What `connect` and `disconnect` share: choosing the clients, and showing and making each file's change.
import { object } from '@/collectors/fields';
import { type FoundClient, findClients } from '@/lib/connect/clients';
import { isOurs, withoutWrapped } from '@/lib/connect/commands';
import type { Document } from '@/lib/connect/document';
import { type Plan, type Target, targetsOf } from '@/lib/connect/plan';
import { groupBy } from '@/lib/core/collections';
import { UserError } from '@/lib/core/errors';
import { problemWith } from './connections';
import { printLines } from './output';

export function chooseClients(names: string[]): FoundClient[] {
  const clients = findClients();
  const known = clients.map(({ settings }) => settings.client);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new UserError(`There is no client "${unknown}". Choose from ${known.join(', ')}.`);
  return clients.filter(({ settings, installed }) => (names.length > 0 ? names.includes(settings.client) : installed));
}

function showValue(value: unknown): string {
  const handler = object((object(value).hooks as unknown[] | undefined)?.[0] ?? value);
  const command = handler.command ?? value;
  return isOurs(command) ? withoutWrapped(command) : JSON.stringify(value);
}

/**
 * Not a diff, whose context lines could show the keys that settings files hold. Only values of ours are printed, so
 * one that is put back is not.
 */
export function showEdits({ edits }: Document, valuesAreOurs: boolean): string[] {
  const shown = edits.map(({ path, value }) => {
    const isHook = path[0] === 'hooks';
    const name = (isHook ? path.slice(0, 2) : path).join('.');
    if (value === undefined) return { name, isHook, sign: '-', detail: '' };
    const isOwn = !valuesAreOurs || (path.at(-1) === 'command' && !isOurs(value));
    return { name, isHook, sign: isOwn ? '~' : '+', detail: isOwn ? ' is put back' : ` = ${showValue(value)}` };
  });
  // Every event gets the same command.
  const rows = groupBy(shown, ({ name, isHook, sign, detail }) => (isHook ? sign + detail : name));
  return [...rows.values()].map((row) => `${row[0].sign} ${row.map(({ name }) => name).join(', ')}${row[0].detail}`);
}

/** A file that cannot be used is left alone and stops no other. The command then fails, naming each. */
export function changeFiles(
  clients: FoundClient[],
  dryRun: boolean,
  planFor: (target: Target) => Plan,
  describe: (target: Target, plan: Plan) => string[],
): { changed: boolean; failure?: UserError } {
  const failures: string[] = [];
  let changed = false;
  for (const target of clients.flatMap(({ settings, folder }) => targetsOf(settings, folder))) {
    try {
      const plan = planFor(target);
      if (!dryRun) plan.apply();
      changed ||= plan.document.edits.length > 0;
      const lines = [`${target.client.title}: ${target.path}`, ...describe(target, plan).map((line) => `  ${line}`)];
      printLines(...lines);
    } catch (error) {
      failures.push(`${target.path} was left untouched: ${problemWith(error)}.`);
    }
  }
  const message = `${failures.join(' ')} Fix that, then run the command again.`;
  return { changed, failure: failures.length > 0 ? new UserError(message) : undefined };
}
