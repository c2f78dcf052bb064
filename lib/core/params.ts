import { UserError } from './errors';
import { printable } from './text';

type Given = string | number | boolean | null | undefined;

/** A list repeats its name, and what is absent is left out. */
export function searchParamsOf(given: Record<string, Given | string[]>): URLSearchParams {
  return new URLSearchParams(
    Object.entries(given).flatMap(([name, values]) => [values ?? []].flat().map((value) => [name, `${value}`])),
  );
}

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
