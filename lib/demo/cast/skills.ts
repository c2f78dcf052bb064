import type { Component } from './components';

export interface Skill extends Component {
  /**
   * `by-hand`: only ever typed as a slash command. `monthly`: used once in each calendar month.
   * `until-upgrade`: opens most of the sessions before the model upgrade, and none after.
   */
  use?: 'by-hand' | 'monthly' | 'until-upgrade';
  /** Whether it leaves the repository at `REMOVAL_AT`. */
  removed?: boolean;
}

function skill(name: string, weight: number, description: string, reason?: string, more?: Partial<Skill>): Skill {
  return { name, weight, description, declared: reason ? { reason } : undefined, ...more };
}

export const SHARED_SKILLS = [
  skill(
    'commit',
    10,
    'Stage related changes and write a conventional commit message. Use when asked to commit.',
    'Release tooling reads commit prefixes.',
  ),
  skill(
    'open-pr',
    5,
    'Open a pull request from the template and link its ticket. Use when a branch is ready.',
    'Pull requests without a ticket are not merged.',
  ),
  skill(
    'release-notes',
    0,
    "Draft the month's release notes from merged work, grouped by what customers notice.",
    'Support needs notes for each monthly release.',
    { use: 'monthly' },
  ),
];

export const OUTGROWN_SKILL = skill(
  'plan-first',
  0,
  'Use before any change that touches more than one file. Lists every file to be changed, the order of the edits and the test that proves each step, then works through the list one item at a time, ticking each off. Use for refactorings, renames, new endpoints, changes to shared types, dependency upgrades and anything that crosses the handler, service and storage layers. Also use when a task has been going for a while and it is no longer clear which files are done, when an earlier attempt left the build broken, or when the user says "step by step", "carefully" or "plan this".',
  undefined,
  {
    use: 'until-upgrade',
    declared: {
      reason: 'Opus 5.5 lost track of edits across several files unless it wrote a checklist first.',
      'delete-when': {
        all: [{ 'model-share': { model: 'claude-opus-5-6', above: '30%' } }, { 'use-rate': { below: '55%' } }],
      },
    },
  },
);

export const RETIRED_SKILL = skill(
  'jquery-upgrade',
  0,
  'Convert a jQuery widget to a React component. Use when touching anything under the legacy widgets folder, when a page still loads jQuery or one of its plugins, or when asked to replace selectors, event delegation, animations or ajax calls with hooks, refs and fetch. Keeps the markup and class names that the old style sheets rely on.',
  'Forty widgets had to be converted in the same way.',
  { removed: true },
);

export const SKILLS = {
  migration: skill(
    'db-migration',
    4,
    'Write a reversible schema migration that takes no long locks. Use when a table changes.',
    'A migration once locked the orders table for six minutes.',
  ),
  contract: skill(
    'api-contract',
    4,
    'Update the OpenAPI file and regenerate clients. Use when a route or payload changes.',
    'The mobile app is built from the contract.',
  ),
  legacyDeploy: skill(
    'legacy-deploy',
    0,
    'Deploy to the old virtual machines over SSH: drain one host at a time, copy the bundle, restart the service and watch the health check. Use when asked to ship a hotfix to the legacy cluster or to roll one back.',
  ),
  component: skill(
    'new-component',
    6,
    'Scaffold a component with its story and test, using the design tokens.',
    'New components kept hard-coding colours.',
  ),
  accessibility: skill('fix-a11y', 6, 'Accessibility helper.', 'Checkout must meet WCAG 2.2 AA.', { use: 'by-hand' }),
  backfill: skill(
    'backfill',
    4,
    'Rerun a pipeline for a range of past dates, in batches, and check the row counts.',
    'A backfill in one batch exhausts the warehouse quota.',
  ),
  reprocess: skill(
    'reprocess',
    4,
    'Rerun a pipeline for a range of past dates, in batches, and check the totals.',
    'Finance asks for corrected totals after late refunds.',
  ),
  planChange: skill(
    'plan-change',
    6,
    'Run a Terraform plan and summarise what would be created, changed and destroyed.',
    'Raw plans are too long to review.',
  ),
  incidentReport: skill(
    'incident-report',
    3,
    'Write a blameless incident report from the alert history and the timeline.',
    'Reports are due two days after an incident.',
  ),
  storeListing: skill(
    'store-listing',
    3,
    'Update the app store text and screenshots within the length limits.',
    'Two submissions were rejected for their length.',
  ),
};
