import { UserError } from './errors';
import { printable } from './text';

export function textIn(params: URLSearchParams, name: string): string | undefined {
  return printable(params.get(name) ?? '') || undefined;
}

export const notAChoice = (value: unknown, name: string, choices: readonly unknown[]): string =>
  `"${value}" is not a valid ${name}. Choose from ${choices.join(', ')}.`;

export function choiceIn<Choice extends string>(
  params: URLSearchParams,
  name: string,
  choices: readonly Choice[],
): Choice | undefined {
  const value = textIn(params, name);
  const choice = choices.find((known) => known === value);
  if (value && !choice) throw new UserError(notAChoice(value, name, choices));
  return choice;
}
