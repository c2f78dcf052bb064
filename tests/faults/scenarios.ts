import type { Scenario } from './run';
import { soak } from './soak/soak';

export interface Entry {
  name: string;
  scenario: Scenario;
  onPostgres?: boolean;
}

const onBoth = (name: string, scenario: Scenario): Entry[] => [
  { name: `${name}, embedded`, scenario },
  { name: `${name}, Postgres`, scenario, onPostgres: true },
];

export const faultsToRun = (): Entry[] => [];

export const soaksToRun = (minutes: number): Entry[] =>
  (['new work', 'replay', 'retention'] as const).flatMap((load) => onBoth(`soak: ${load}`, soak(load, minutes)));
