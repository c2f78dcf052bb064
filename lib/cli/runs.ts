import type { Command } from 'commander';

/**
 * An action that calls one of a module's functions with the command's arguments, and then its options. The module is
 * loaded only then, so that a report starts quickly.
 */
export function runs<Module>(load: () => Promise<Module>, name: keyof Module): (this: Command) => Promise<void> {
  return async function () {
    const run = (await load())[name] as (...args: unknown[]) => unknown;
    await run(...this.processedArgs, this.optsWithGlobals());
  };
}
