// Plain columns rather than a drawn table, so that a terminal can open `path:line` and a CI log stays readable.
import type { Finding } from '@/lib/core/answers';
import { groupBy, maxOf } from '@/lib/core/collections';
import { countOf } from '@/lib/core/format';
import type { Inventory } from '@/lib/core/harness/inventory';
import { CHECK_RULES, SEVERITIES } from '@/lib/core/harness/rules';
import { printable } from '@/lib/core/text';
import type { Checked } from '@/lib/harness/findings';

const MOST_NAME_WIDTH = 48;

function componentLines({ components }: Inventory): string[] {
  const width = Math.min(
    MOST_NAME_WIDTH,
    maxOf(components, ({ name }) => name.length),
  );
  return components.map(({ kind, name, path }) => `  ${kind.padEnd(12)}  ${name.padEnd(width)}  ${path}`);
}

function ruleLines(findings: [Finding, ...Finding[]]): string[] {
  const [{ rule, severity }] = findings;
  const each =
    rule === 'no-reason'
      ? [
          `  ${findings.map(({ name }) => name).join(', ')}`,
          '  Run "harnessmeter scan --init" to draft their entries in harnessmeter.yaml.',
        ]
      : findings.map(({ path, line, message }) => `  ${path}${line ? `:${line}` : ''}  ${message}`);
  return ['', `${CHECK_RULES[rule][1]} (${severity}: ${rule})`, ...each];
}

export function scanReport(root: string, inventory: Inventory, { findings, ignored }: Checked): string {
  const { length } = inventory.components;
  if (length + findings.length === 0)
    return `There are no skills, agents, hooks, MCP servers or instruction files in ${printable(root)}.\n`;
  const counts = SEVERITIES.map((severity) =>
    countOf(findings.filter((each) => each.severity === severity).length, severity),
  );
  const lines = [
    `${countOf(length, 'component')} in ${root}`,
    ...componentLines(inventory),
    ...[...groupBy(findings, ({ rule }) => rule).values()].flatMap(ruleLines),
    '',
    `${findings.length > 0 ? counts.join(', ') : 'No findings'}${ignored > 0 ? `; ${ignored} accepted in harnessmeter.yaml` : ''}.`,
  ];
  return `${lines.map(printable).join('\n')}\n`;
}
