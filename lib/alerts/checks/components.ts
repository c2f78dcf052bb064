import { componentKey, componentPath } from '@/lib/core/components/names';
import { readPrivacy } from '@/lib/privacy/setting';
import { readExtent } from '@/lib/sources/extent';
import { shared } from '../finding';
import { type Check, STANDING } from './check';

/** It resolves once somebody decides, or the verdict changes. */
export const mayDelete: Check<'may-delete'> = {
  presentOnly: () => true,
  async find({ scope }, { db, reader, now, firing }) {
    const { lastAt } = await readExtent(db);
    if (lastAt === null) return [];
    const { rows } = await reader.verdicts();
    // Under the limit, an alert that is about a person is kept from the others and from channels.
    const audiences = (await readPrivacy(db)).limitPersonFigures ? await reader.audiences() : null;
    return rows
      .filter(({ verdict, needsDecision }) => verdict === 'may-delete' && needsDecision)
      .filter(({ projects }) => scope.project?.some((project) => projects.includes(project)) ?? true)
      .map((component) => {
        const { kind, name, summary, monthlySavingUsd, projects } = component;
        const subject = componentKey(component);
        // It dates from the evidence that tipped it, so a verdict on imported history notifies nobody.
        const at = firing.find((alert) => alert.subject === subject)?.lastAt ?? Math.min(Date.parse(lastAt), now);
        return {
          ...STANDING,
          subject,
          project: shared(projects),
          severity: 'info',
          startedAt: at,
          lastAt: at,
          title: `The ${kind.replace('mcp-', 'MCP ').replace('instructions', 'instruction file')} “${name}” may be deleted`,
          text: summary,
          person: audiences?.get(subject)?.[0] ?? null,
          costUsd: monthlySavingUsd,
          costOf: '30 days of its rent, estimated',
          path: componentPath(component),
        };
      });
  },
};
