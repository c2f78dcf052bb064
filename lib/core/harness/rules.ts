// The rules that a harness is checked by, and their limits.

/** An `error` is broken now. A `warning` probably costs tokens or misleads the model. A `note` is housekeeping. */
export const SEVERITIES = ['error', 'warning', 'note'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const CHECK_RULES = {
  'invalid-declaration': ['error', 'Mistakes in harnessmeter.yaml'],
  'unknown-component': ['error', 'Declarations of components that do not exist'],
  'unreadable-file': ['error', 'Files that cannot be read'],
  'hook-script-missing': ['error', 'Hook scripts that are missing'],
  'missing-component': ['warning', 'References to agents or skills that do not exist'],
  'missing-file': ['warning', 'References to files that do not exist'],
  'hook-does-nothing': ['warning', 'Hooks that only exit 0'],
  'hidden-rule': ['warning', 'Rules hidden in HTML comments'],
  'reviewer-can-write': ['warning', 'Reviewers that can Edit or Write'],
  'instructions-too-long': ['warning', 'Instruction files that are too long'],
  'skill-too-long': ['warning', 'Skills that are too long'],
  'descriptions-over-budget': ['warning', 'Skill descriptions over their share of the window'],
  'descriptions-overlap': ['warning', 'Descriptions that overlap'],
  'trigger-miss': ['warning', 'Skills that are only ever invoked by hand'],
  'orchestrator-unlinked': ['warning', 'Orchestrating skills that no instruction file points to'],
  'scan-limit': ['warning', 'Parts that the scan left out'],
  'agent-without-tools': ['note', 'Agents with no tools list'],
  'agent-without-model': ['note', 'Agents with no model'],
  'no-reason': ['note', 'Components with no recorded reason'],
} as const satisfies Record<string, [Severity, string]>;

export type CheckRule = keyof typeof CHECK_RULES;
export const RULE_NAMES = Object.keys(CHECK_RULES) as [CheckRule, ...CheckRule[]];

/** Each goes by the same name in harnessmeter.yaml, on the command line and in a URL. */
export const LIMITS = {
  'instruction-lines': { usual: 150, least: 1, most: 100_000, about: 'Most lines in CLAUDE.md or AGENTS.md' },
  'skill-lines': { usual: 500, least: 1, most: 100_000, about: 'Most lines in SKILL.md' },
  'description-percent': { usual: 1, least: 0.01, most: 100, about: 'Most % of the window for skill descriptions' },
  'window-tokens': { usual: 200_000, least: 1000, most: 100_000_000, about: 'Tokens in the context window' },
  'overlap-percent': { usual: 60, least: 1, most: 100, about: 'Least % in common for two descriptions to overlap' },
  'hand-sessions': { usual: 5, least: 1, most: 100_000, about: 'Least sessions by hand for a trigger miss' },
} as const;

export type LimitName = keyof typeof LIMITS;
export type CheckLimits = Record<LimitName, number>;
export const LIMIT_NAMES = Object.keys(LIMITS) as LimitName[];

export const USUAL_LIMITS = Object.fromEntries(LIMIT_NAMES.map((name) => [name, LIMITS[name].usual])) as CheckLimits;
