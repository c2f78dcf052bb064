import { z } from 'zod';
import { object } from '@/collectors/fields';
import { decisionSchema } from '@/lib/components/decisions';
import type { DecisionInput } from '@/lib/core/answers';
import { VERDICTS } from '@/lib/core/components/verdicts';
import { COMPONENT_KINDS } from '@/lib/core/vocabulary';
import { HttpError } from '../http';
import { choice, query, requiredText } from '../params';
import { type Routes, route } from './route';

const INSTANT = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?$/;
const NOT_AN_INSTANT = 'it is not an instant. Write it like 2026-12-31 or 2026-12-31T09:00Z';

const at = z
  .string()
  .regex(INSTANT, NOT_AN_INSTANT)
  .transform(Date.parse)
  .pipe(z.number(NOT_AN_INSTANT))
  .optional()
  .describe('The instant to judge at, such as `2026-12-31` or `2026-12-31T09:00Z`. Now by default.');

export const COMPONENTS_ROUTES: Routes = {
  'GET components': route(
    {
      summary: "Each component's use, rent and verdict",
      description: 'The period and filters narrow use and rent, but never a verdict.',
      params: {
        query,
        at,
        kind: choice(COMPONENT_KINDS, 'Only this kind.'),
        verdict: choice(VERDICTS, 'Only this verdict.'),
      },
      answer: (a) => a.Components,
    },
    async ({ service, params }) => {
      const { kind, verdict } = params;
      const all = await service.components(params.query, params.at);
      const rows = all.rows.filter(
        (row) => row.kind === (kind ?? row.kind) && row.verdict === (verdict ?? row.verdict),
      );
      return { ...all, rows };
    },
  ),
  'GET component': route(
    {
      summary: 'One component, with the evidence for its verdict',
      params: { kind: z.enum(COMPONENT_KINDS).describe('Its kind.'), name: requiredText('Its name.'), query, at },
      answer: (a) => a.ComponentDetail,
      errors: { 404: 'No such component is known.' },
    },
    async ({ service, params }) => {
      const { kind, name } = params;
      const detail = await service.component(params.query, { kind, name }, params.at);
      if (!detail) throw new HttpError(404, `No ${kind} called "${name}" is known.`);
      return detail;
    },
  ),
  'GET verdicts': route(
    { summary: "Every component's verdict", params: { at }, answer: (a) => a.Verdicts },
    ({ service, params }) => service.verdicts(params.at),
  ),
  'GET retirements': route(
    { summary: 'What followed each decision to retire', params: { query, at }, answer: (a) => a.rowsOf(a.Retirement) },
    ({ service, params }) => service.retirements(params.query, params.at),
  ),
  'GET decisions': route(
    {
      summary: 'Decisions on components',
      description: 'The latest first.',
      params: { at },
      answer: (a) => a.rowsOf(a.Decision),
    },
    ({ service, params }) => service.decisions(params.at),
  ),
  'POST decisions': route(
    {
      summary: 'Keep, snooze or retire a component',
      description: 'An account decides under its own name, whatever `by` says. `at` is in epoch milliseconds.',
      body: decisionSchema,
      answer: (a) => a.Decision,
    },
    async ({ service, principal, uncheckedBody }) =>
      service.decide({
        ...object(await uncheckedBody()),
        ...(principal.user && { by: principal.user.person }),
      } as DecisionInput),
  ),
};
