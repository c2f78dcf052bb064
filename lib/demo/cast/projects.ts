import type { Family } from './models';

/** A harness component. Its weight is how often it is chosen among its kind; at zero it is loaded but never used. */
export interface Component {
  name: string;
  weight: number;
}

export interface AgentType extends Component {
  builtIn?: boolean;
  /** Without one it inherits its parent's model. */
  family?: Family;
  readOnly?: boolean;
  /** Whether it hands work to subagents of its own. */
  delegates?: boolean;
}

export interface Project {
  name: string;
  /** The size of its CLAUDE.md. */
  instructionChars: number;
  skills: Component[];
  agents: AgentType[];
  /** Named as the client names them: `mcp__SERVER__TOOL`. */
  mcpTools: Component[];
  /** Path-scoped rules. */
  rules: Component[];
  /** The script under `.claude/hooks` for each event. */
  hooks: Partial<Record<'SessionStart' | 'PreToolUse' | 'PostToolUse' | 'Stop', string>>;
}

function components(weights: Record<string, number>, prefix = ''): Component[] {
  return Object.entries(weights).map(([name, weight]) => ({ name: prefix + name, weight }));
}

function server(name: string, tools: Record<string, number>): Component[] {
  return components(tools, `mcp__${name}__`);
}

export const GENERAL_AGENT: AgentType = { name: 'general-purpose', weight: 3, builtIn: true, delegates: true };
export const EXPLORE_AGENT: AgentType = { name: 'Explore', weight: 6, builtIn: true, family: 'haiku', readOnly: true };

const SHARED_AGENTS: AgentType[] = [
  GENERAL_AGENT,
  EXPLORE_AGENT,
  { name: 'Plan', weight: 1, builtIn: true, readOnly: true, delegates: true },
  { name: 'code-reviewer', weight: 4, family: 'sonnet', readOnly: true },
];
const SHARED_SKILLS = components({ commit: 10, 'review-pr': 5, 'release-notes': 0.3, 'standup-summary': 0 });
const TRACKER = server('tracker', { get_issue: 8, search_issues: 4, add_comment: 1, list_sprints: 0 });
const DATABASE = server('postgres', { query: 8, describe_table: 3, explain: 0.3 });

export const PROJECTS = {
  api: {
    name: 'checkout-api',
    instructionChars: 4200,
    skills: [...SHARED_SKILLS, ...components({ 'db-migration': 4, 'api-contract': 2, 'legacy-deploy': 0 })],
    agents: [
      ...SHARED_AGENTS,
      { name: 'test-writer', weight: 3, family: 'sonnet' },
      { name: 'soap-expert', weight: 0 },
    ],
    mcpTools: [...TRACKER, ...DATABASE, ...server('wiki', { search_pages: 0, get_page: 0, edit_page: 0 })],
    rules: components({ handlers: 5, migrations: 1 }),
    hooks: { PreToolUse: 'guard.sh', Stop: 'run-tests.sh' },
  },
  web: {
    name: 'storefront',
    instructionChars: 2600,
    skills: [...SHARED_SKILLS, ...components({ 'design-kit:component': 6, 'a11y-audit': 0.5, 'jquery-upgrade': 0 })],
    agents: [...SHARED_AGENTS, { name: 'ui-tester', weight: 2, family: 'sonnet' }, { name: 'translator', weight: 0 }],
    mcpTools: [...TRACKER, ...server('browser', { navigate: 9, click: 6, snapshot: 7, drag: 0, upload_file: 0 })],
    rules: components({ components: 6, styles: 2 }),
    hooks: { PostToolUse: 'format.sh', Stop: 'lint.sh' },
  },
  data: {
    name: 'data-pipeline',
    instructionChars: 7400,
    skills: [...SHARED_SKILLS, ...components({ backfill: 4, 'schema-diff': 1, 'hadoop-job': 0 })],
    agents: [...SHARED_AGENTS, { name: 'query-tuner', weight: 1.5, readOnly: true }],
    mcpTools: [...DATABASE, ...server('warehouse', { run_query: 9, list_tables: 2, export_table: 0 })],
    rules: components({ sql: 1 }),
    hooks: { SessionStart: 'load-context.sh', PreToolUse: 'guard.sh' },
  },
  infra: {
    name: 'infra',
    instructionChars: 1500,
    skills: [...SHARED_SKILLS, ...components({ 'plan-change': 6, 'incident-report': 0.5 })],
    agents: [...SHARED_AGENTS, { name: 'security-auditor', weight: 0.6, readOnly: true }],
    mcpTools: [...TRACKER, ...server('metrics', { query_range: 6, list_alerts: 3, silence_alert: 0 })],
    rules: components({ modules: 1 }),
    hooks: { SessionStart: 'check-login.sh', PreToolUse: 'protect-prod.sh' },
  },
  mobile: {
    name: 'mobile-app',
    instructionChars: 2000,
    skills: [...SHARED_SKILLS, ...components({ 'design-kit:component': 3, 'store-listing': 0.2 })],
    agents: SHARED_AGENTS,
    mcpTools: [...TRACKER, ...server('designs', { get_frame: 0, list_files: 0 })],
    rules: components({ screens: 1 }),
    hooks: { PostToolUse: 'format.sh' },
  },
} satisfies Record<string, Project>;

export function serverOf(mcpTool: string): string {
  return mcpTool.split('__')[1] ?? mcpTool;
}
