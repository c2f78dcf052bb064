// Skill listings never say which entries ship with the client, and agent listings only do from 2.1.358.
import type { ComponentKind } from '@/lib/core/vocabulary';

const SKILLS = [
  'batch',
  'claude-api',
  'code-review',
  'dataviz',
  'deep-research',
  'fewer-permission-prompts',
  'init',
  'keybindings-help',
  'loop',
  'plugin-authoring',
  'review',
  'run',
  'schedule',
  'security-review',
  'simplify',
  'update-config',
  'verify',
  'workflow-authoring',
];
const AGENTS = ['claude', 'claude-code-guide', 'Explore', 'fork', 'general-purpose', 'Plan', 'statusline-setup'];

export function isBuiltIn(kind: ComponentKind, name: string): boolean {
  if (kind === 'agent') return AGENTS.includes(name);
  return (kind === 'skill' || kind === 'command') && SKILLS.includes(name);
}
