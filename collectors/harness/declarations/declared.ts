// Reads harnessmeter.yaml. A mistake costs only the field that it is in.
import path from 'node:path';
import { conditionSchema } from '@/lib/core/components/conditions';
import { type Declaration, declaredName, type Inventory } from '@/lib/core/harness/inventory';
import { LIMIT_NAMES } from '@/lib/core/harness/rules';
import { list, name } from '../../fields';
import { proseOf, type Survey } from '../survey';
import { resolveKey } from './names';
import { CHECK_FIELDS, ENTRY_FIELDS, FILE_FIELDS, FILE_NAMES, ignoreSchema } from './schema';
import { YamlFile } from './yaml-file';

export type Declared = Pick<Inventory, 'declarations' | 'limits' | 'ignored'>;

function readEntry(yaml: YamlFile, key: string, value: unknown, file: string): Omit<Declaration, 'kind' | 'name'> {
  const steps = ['components', key];
  const known = Object.keys(ENTRY_FIELDS);
  const entry = yaml.mapping(steps, value, 'reason: why it exists', known);
  const at = (field: string): string[] => [...steps, field];
  const when = entry['delete-when'];
  const sentence = typeof when === 'string' ? proseOf(when) : null;
  const reviewed = yaml.checked(at('reviewed'), entry.reviewed, ENTRY_FIELDS.reviewed) ?? null;
  const isProtected = yaml.checked(at('protected'), entry.protected, ENTRY_FIELDS.protected);
  // A slip in `protected` must not take the protection away.
  const slipped = isProtected === undefined && Object.keys(entry).some((field) => /^pro?t/i.test(field));
  return {
    reason: proseOf(yaml.checked(at('reason'), entry.reason, ENTRY_FIELDS.reason) ?? ''),
    owner: name(yaml.checked(at('owner'), entry.owner, ENTRY_FIELDS.owner)?.trim()),
    protected: isProtected ?? (slipped || null),
    reviewed,
    deleteWhen:
      when == null || typeof when === 'string'
        ? null
        : (yaml.checked(at('delete-when'), when, conditionSchema) ?? null),
    proseConditions: sentence
      ? [{ text: sentence, path: file, line: yaml.lineOf(at('delete-when')), written: reviewed }]
      : [],
    source: { path: file, line: yaml.lineOf(steps) },
  };
}

function readChecks(yaml: YamlFile, value: unknown): Omit<Declared, 'declarations'> {
  const checks = yaml.mapping(['checks'], value, 'instruction-lines: 200', Object.keys(CHECK_FIELDS));
  const limits = LIMIT_NAMES.map((limit) => [
    limit,
    yaml.checked(['checks', limit], checks[limit], CHECK_FIELDS[limit]),
  ]);
  if (checks.ignore != null && !Array.isArray(checks.ignore))
    yaml.complain(['checks', 'ignore'], 'ignore must be a list, such as [no-reason].');
  const ignored = list(checks.ignore).flatMap((entry, index) => {
    const read = yaml.checked(
      ['checks', 'ignore', index],
      typeof entry === 'string' ? { rule: entry } : entry,
      ignoreSchema,
    );
    return read ? [{ rule: read.rule, path: name(read.path) }] : [];
  });
  return {
    limits: Object.fromEntries(limits.filter(([, limit]) => limit !== undefined)),
    ignored: ignored.slice(0, 1000),
  };
}

export function readDeclared(survey: Survey): Declared {
  const file = FILE_NAMES.map((each) => path.join(survey.ground.root, each)).find((each) => survey.tree.exists(each));
  const content = file && survey.tree.read(file);
  if (!file || !content) return { declarations: [], limits: {}, ignored: [] };

  const yaml = new YamlFile(content.text);
  const top = yaml.mapping([], yaml.values, 'components:', Object.keys(FILE_FIELDS));
  const components = survey.found.map(({ component }) => component);
  const declarations = new Map<string, Declaration>();
  for (const [key, value] of Object.entries(
    yaml.mapping(['components'], top.components, 'skill/release: { reason: … }'),
  )) {
    const entry = readEntry(yaml, key, value, survey.shown(file));
    const { meant, problem } = resolveKey(key, components);
    if (problem) survey.report('unknown-component', file, entry.source.line, `Line ${entry.source.line}: ${problem}`);
    for (const named of meant) {
      const earlier = declarations.get(declaredName(named));
      if (earlier) {
        yaml.complain(
          ['components', key],
          `${declaredName(named)} is already declared on line ${earlier.source.line}.`,
        );
        earlier.protected = entry.protected || earlier.protected;
      } else declarations.set(declaredName(named), { ...named, ...entry });
    }
  }
  const checks = readChecks(yaml, top.checks);
  for (const { line, message } of yaml.mistakes) survey.report('invalid-declaration', file, line, message);
  return { declarations: [...declarations.values()], ...checks };
}
