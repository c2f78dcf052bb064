import { knownFolderSchema } from '@/lib/core/batch';
import { harnessFilterIn } from '@/lib/core/harness/inventory';
import { parseLimits } from '@/lib/core/harness/rule-input';
import { LIMIT_NAMES, LIMITS, RULE_NAMES, SEVERITIES } from '@/lib/core/harness/rules';
import { COMPONENT_KINDS } from '@/lib/core/vocabulary';
import { choice, group, repeatable, text } from '../params';
import { done, empty, type Routes, route } from './route';

const harnesses = group(
  Object.fromEntries(
    ['project', 'person', 'team'].map((name) => [name, repeatable(`Only this ${name}'s. Repeat it for alternatives.`)]),
  ),
  harnessFilterIn,
);
const limits = group(
  Object.fromEntries(LIMIT_NAMES.map((name) => [name, text(`${LIMITS[name].about}. It outranks harnessmeter.yaml.`)])),
  (search) => parseLimits((name) => search.get(name)),
);

export const HARNESS_ROUTES: Routes = {
  'GET checks': route(
    {
      summary: 'Findings in the harnesses as last scanned',
      params: {
        harnesses,
        rule: choice(RULE_NAMES, 'Only this rule.'),
        severity: choice(SEVERITIES, 'Only this severity.'),
        limits,
      },
      answer: (a) => a.HarnessChecks,
    },
    async ({ service, params }) => {
      const { rule, severity } = params;
      const checks = await service.checks(params.harnesses, params.limits);
      const rows = checks.rows.filter(
        (row) => row.rule === (rule ?? row.rule) && row.severity === (severity ?? row.severity),
      );
      return { ...checks, rows };
    },
  ),
  'GET inventory': route(
    {
      summary: "Scanned components, and how teammates' copies differ",
      params: { harnesses, kind: choice(COMPONENT_KINDS, 'Only this kind.') },
      answer: (a) => a.HarnessInventory,
    },
    async ({ service, params }) => {
      const inventory = await service.inventory(params.harnesses);
      return { ...inventory, rows: inventory.rows.filter((row) => row.kind === (params.kind ?? row.kind)) };
    },
  ),
  'GET skill-triggers': route(
    {
      summary: 'How often skills were typed, and how often the model chose them',
      answer: (a) => a.rowsOf(a.SkillTriggers),
    },
    async ({ service }) => ({ rows: await service.skillTriggers() }),
  ),

  'GET harness-folders': route(
    {
      summary: 'The folders that this machine keeps scanned',
      answer: (a) => a.rowsOf(knownFolderSchema),
      internal: true,
    },
    async ({ service }) => ({ rows: await service.harnessFolders() }),
  ),
  'PUT harness-folders': route(
    { summary: 'Note that a folder was scanned', body: knownFolderSchema, answer: empty, internal: true },
    async ({ service, body }) => service.noteScanned(await body()).then(done),
  ),
};
