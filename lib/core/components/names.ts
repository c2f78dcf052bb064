import type { ComponentName } from '../answers';
import { compareText } from '../collections';
import { UserError } from '../errors';
import type { ComponentKind } from '../vocabulary';
import { COMPONENT_KINDS } from '../vocabulary';

/** Clients list and invoke skills and commands alike, so the two kinds share their names. */
export const familyOf = (kind: ComponentKind): ComponentKind => (kind === 'command' ? 'skill' : kind);

export const componentKey = ({ kind, name }: ComponentName): string => `${familyOf(kind)} ${name}`;

/** Without its plugin or folder. */
export const shortName = (name: string): string => name.slice(name.lastIndexOf(':') + 1);

export const unknownComponent = ({ kind, name }: ComponentName): UserError =>
  new UserError(`No ${kind} called "${name}" is known. "harnessmeter components" lists them.`);

export const componentPath = ({ kind, name }: ComponentName): string =>
  `/components/detail?${new URLSearchParams({ kind, name })}`;

/** The component whose `componentPath` that is. */
export const componentAt = (path: string): ComponentName =>
  Object.fromEntries(new URLSearchParams(path.slice(path.indexOf('?')))) as ComponentName;

export const byKindThenName = (a: ComponentName, b: ComponentName): number =>
  COMPONENT_KINDS.indexOf(a.kind) - COMPONENT_KINDS.indexOf(b.kind) || compareText(a.name, b.name);
