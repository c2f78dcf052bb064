// All of one scan's findings: its own, and those that depend on limits or on sessions.

import type { Finding, SkillTriggers } from '@/lib/core/answers';
import { compareText, groupBy, sumOf } from '@/lib/core/collections';
import { CHARS_PER_TOKEN } from '@/lib/core/context/token-estimate';
import { countOf, formatCount } from '@/lib/core/format';
import { declaredName, type FileFinding, type Inventory, type ScannedComponent } from '@/lib/core/harness/inventory';
import { CHECK_RULES, type CheckLimits, type CheckRule, RULE_NAMES, USUAL_LIMITS } from '@/lib/core/harness/rules';
import { overlapsIn } from './overlap';
import { pathMatcher } from './path-pattern';

const about = (rule: CheckRule, { kind, name, path }: ScannedComponent, message: string): FileFinding => ({
  rule,
  path,
  line: null,
  message,
  kind,
  name,
});

function tooLong(component: ScannedComponent, limits: CheckLimits): FileFinding[] {
  const { kind, lines, importedBy, path } = component;
  const isSkill = kind === 'skill';
  const limit = limits[isSkill ? 'skill-lines' : 'instruction-lines'];
  if (!(isSkill || (kind === 'instructions' && !importedBy)) || (lines ?? 0) <= limit) return [];
  const advice = isSkill
    ? 'Move detail into files that it points to.'
    : 'Move what only some tasks need into skills or rules.';
  const message = `${path.split('/').at(-1)} has ${countOf(lines ?? 0, 'line')}, over the limit of ${limit}. ${advice}`;
  return [about(isSkill ? 'skill-too-long' : 'instructions-too-long', component, message)];
}

/** What one model chooses among. A repository's plugins are installed one by one, so each stands alone. */
function listingsOf({ components, scope }: Inventory): ScannedComponent[][] {
  const listed = components.filter(({ modelInvocable }) => modelInvocable);
  const keyOf = ({ client, kind, plugin }: ScannedComponent): string =>
    [client, kind === 'agent', scope === 'project' && plugin].join();
  return [...groupBy(listed, keyOf).values()];
}

function overBudget(listing: ScannedComponent[], limits: CheckLimits): FileFinding[] {
  const tokens = Math.ceil(sumOf(listing, ({ promptChars }) => promptChars ?? 0) / CHARS_PER_TOKEN);
  const budget = Math.floor((limits['window-tokens'] * limits['description-percent']) / 100);
  const [longest] = listing.toSorted((a, b) => (b.promptChars ?? 0) - (a.promptChars ?? 0));
  if (!longest || longest.kind === 'agent' || tokens <= budget) return [];
  const message = `The descriptions of ${countOf(listing.length, 'skill')} take about ${formatCount(tokens)} tokens, over the ${formatCount(budget)} that are ${limits['description-percent']}% of the window. The longest is that of ${longest.name}.`;
  return [about('descriptions-over-budget', longest, message)];
}

function overlapping(listing: ScannedComponent[], limits: CheckLimits): FileFinding[] {
  return overlapsIn(listing)
    .filter(({ percent }) => percent >= limits['overlap-percent'])
    .map(({ component, other, percent }) => {
      const message = `The descriptions of ${component.name} and ${other.name} have ${percent}% in common, so the model may pick the wrong one.`;
      return about('descriptions-overlap', component, message);
    });
}

function triggerMisses(
  inventory: Inventory,
  own: ScannedComponent[],
  triggers: SkillTriggers[],
  least: number,
): FileFinding[] {
  const byName = groupBy(triggers, ({ name }) => name);
  return own.flatMap((skill) => {
    if (skill.kind !== 'skill' || !skill.modelInvocable || skill.client !== 'claude-code') return [];
    const uses = [skill.name, ...skill.aliases]
      .flatMap((name) => byName.get(name) ?? [])
      .filter((use) =>
        inventory.project === null
          ? use.person === inventory.person
          : skill.plugin
            ? use.name === skill.name
            : use.project === inventory.project,
      );
    const byHand = sumOf(uses, (use) => use.byHand);
    if (byHand < least || uses.some((use) => use.byModel > 0)) return [];
    const message = `The skill ${skill.name} was invoked by hand in ${countOf(byHand, 'session')}, and never by the model. Say in its description when to use it, or set disable-model-invocation.`;
    return [about('trigger-miss', skill, message)];
  });
}

function withoutReason({ declarations, scope }: Inventory, own: ScannedComponent[]): FileFinding[] {
  // Reasons are a team's record, and a person's own folder has no readers.
  if (scope === 'user') return [];
  const explained = new Set(declarations.filter(({ reason }) => reason).map(declaredName));
  return own
    .filter(
      (each) =>
        !explained.has(declaredName(each)) &&
        !each.importedBy &&
        each.kind !== 'mcp-tool' &&
        !each.path.includes('.local.'),
    )
    .map((each) =>
      about('no-reason', each, `No reason is recorded for ${declaredName(each)}. Add one to harnessmeter.yaml.`),
    );
}

export interface Checked {
  findings: Finding[];
  ignored: number;
  limits: CheckLimits;
}

/** The gravest come first. */
export function checkInventory(inventory: Inventory, given: Partial<CheckLimits>, triggers: SkillTriggers[]): Checked {
  const limits = { ...USUAL_LIMITS, ...inventory.limits, ...given };
  const own = inventory.components.filter(({ scope }) => inventory.scope === 'project' || scope !== 'plugin');
  const all = [
    ...inventory.findings,
    ...own.flatMap((component) => tooLong(component, limits)),
    ...listingsOf(inventory).flatMap((listing) => [...overBudget(listing, limits), ...overlapping(listing, limits)]),
    ...triggerMisses(inventory, own, triggers, limits['hand-sessions']),
    ...withoutReason(inventory, own),
  ];
  const accepted = inventory.ignored.map(({ rule, path }) => ({
    rule,
    matches: path ? pathMatcher(path) : () => true,
  }));
  const findings = all
    .filter(({ rule, path }) => !accepted.some((entry) => entry.rule === rule && entry.matches(path)))
    .map(({ rule, path, line, message, kind, name }) => ({
      rule,
      severity: CHECK_RULES[rule][0],
      path,
      line,
      message,
      kind,
      name,
    }))
    .sort(
      (a, b) =>
        RULE_NAMES.indexOf(a.rule) - RULE_NAMES.indexOf(b.rule) ||
        compareText(a.path, b.path) ||
        (a.line ?? 0) - (b.line ?? 0),
    );
  return { findings, ignored: all.length - findings.length, limits };
}
