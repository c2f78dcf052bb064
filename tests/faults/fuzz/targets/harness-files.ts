// One of each kind of file that a scan reads.
const json = (value: unknown) => JSON.stringify(value, null, 2);
const hooks = {
  PreToolUse: [
    {
      matcher: 'Bash|Edit',
      hooks: [{ type: 'command', command: 'sh "$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh --strict' }],
    },
  ],
};
const mcpServers = { tracker: { command: 'npx', args: ['tracker'], env: { TOKEN: 'x' } } };

export const HARNESS_FILES: Record<string, string> = {
  'CLAUDE.md': `# Shop
See @docs/style.md and [the guide](docs/guide.md). Run \`scripts/check.sh\` first.
<!-- Remove the plan-first skill when the model reads callers by itself. -->
Use the \`reviewer\` agent after each change, and delegate to the tester subagent.
\`\`\`sh
cat docs/style.md
\`\`\`
| Date | Change | Target | Reason |
|---|---|---|---|
| 2026-10-01 | Added | skills/plan-first | The model edits too early. Delete when it stops. |
`,
  'AGENTS.md': '# Agents\n- Retire `guard.sh` once the branch is protected.\n',
  'docs/style.md': 'Short functions. @../AGENTS.md\n',
  'docs/adr/0001-plan-first.md':
    '# Plan first\nDate: 2026-10-01\n## Removal condition\n- Remove `plan-first` when use falls.\n',
  'harnessmeter.yaml': `components:
  skill/plan-first: &shared
    reason: The model edits before it has read the callers.
    owner: platform
    reviewed: 2026-10-01
    delete-when:
      all:
        - model-share: { model: claude-opus-5*, above: 80% }
        - any: [{ use-rate: { below: 10% } }, { days-unused: 30 }, { after: 2027-06-01 }]
        - failure-rate: { of: tool-error, tool: Edit, below: 0.05 }
  reviewer: *shared
  guard.sh:
    protected: true
  CLAUDE.md:
    delete-when: The model finds the test command by itself.
checks:
  instruction-lines: 200
  ignore:
    - agent-without-model
    - { rule: missing-file, path: .claude/skills/** }
`,
  '.claude/skills/plan-first/SKILL.md': `---
name: plan-first
description: Use when "planning" a change: read the callers first.
allowed-tools: Bash(git *), Read
disable-model-invocation: false
---
Read references/steps.md, then call Agent(subagent_type: "reviewer").
`,
  '.claude/agents/reviewer.md': `---
name: reviewer
description: Reviews and verifies a change.
model: opus
tools: [Read, Grep, mcp__tracker__search]
skills:
  - plan-first
---
Check the work.
`,
  '.claude/commands/release.md': '---\ndescription: Release\n---\nRun /plan-first on $ARGUMENTS.\n',
  '.claude/rules/api.md': '---\npaths:\n  - "src/**/*.{ts,tsx}"\n---\nValidate input.\n',
  '.claude/hooks/guard.sh': '#!/bin/sh\n# Delete when force pushes are refused.\ngrep -q force && exit 2\nexit 0\n',
  '.claude/settings.json': json({
    hooks,
    enabledPlugins: { 'kit@market': true },
    permissions: { deny: ['Bash(rm *)'] },
  }),
  '.claude-plugin/plugin.json': json({
    name: 'kit',
    skills: './.claude/skills',
    agents: ['./.claude/agents/reviewer.md'],
    hooks: { hooks },
  }),
  '.mcp.json': json({ mcpServers }),
  '.gemini/settings.json': json({
    mcpServers,
    hooks: { BeforeTool: hooks.PreToolUse },
    context: { fileName: ['AGENTS.md'] },
  }),
  '.gemini/commands/plan.toml': 'description = "Plan"\nprompt = """Plan {{args}}"""\n',
  '.codex/config.toml':
    'model = "gpt-5"\n[mcp_servers.tracker]\ncommand = "npx"\nargs = ["tracker"]\n[otel]\nenvironment = "dev"\n',
  '.codex/hooks.json': json({ hooks }),
};
