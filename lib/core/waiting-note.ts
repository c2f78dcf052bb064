import type { WaitingProjects } from './answers';
import { countOf } from './format';

export function waitingNote({ projects, machines }: WaitingProjects): string | null {
  if (projects === 0) return null;
  const held = `${countOf(projects, 'project')} on ${countOf(machines, 'machine')}`;
  return `Totals may be short: collectors hold ${held} until their owners run “harnessmeter projects” and choose.`;
}
