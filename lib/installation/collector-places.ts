// Where a collector keeps its state. The hook process reads this too, so it loads little.
import path from 'node:path';

export const collectorFolderIn = (dataFolder: string): string => path.join(dataFolder, 'collector');

export const enrolmentIn = (folder: string): string => path.join(folder, 'enrolment.json');

/** The command that starts the collector, as a list of words. */
export const launcherIn = (folder: string): string => path.join(folder, 'launcher.json');

/** A running collector keeps touching this file. A process id could have been given to another program. */
export const pulseIn = (folder: string): string => path.join(folder, 'pulse');
export const PULSE_MS = 15_000;
