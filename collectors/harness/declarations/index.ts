import { compareText } from '@/lib/core/collections';
import { declaredName, MOST_SCANNED_COMPONENTS } from '@/lib/core/harness/inventory';
import type { Survey } from '../survey';
import { type Declared, readDeclared } from './declared';
import { mentionFinder } from './mentions';
import { conditionsIn } from './prose';
import { tableRowsIn } from './tables';

const MOST_CONDITIONS = 20;

/** harnessmeter.yaml, and then what instruction files and decision records add to it. */
export function readDeclarations(survey: Survey, records: string[]): Declared {
  const declared = readDeclared(survey);
  const all = new Map(declared.declarations.map((declaration) => [declaredName(declaration), declaration]));
  const mentioned = mentionFinder(survey);
  const instructions = survey.found.flatMap(({ component, page }) => (component.kind === 'instructions' && page) || []);
  const others =
    survey.found.length > 0 ? records.filter((file) => !instructions.some(({ path }) => path === file)) : [];
  const pages = [...others.flatMap((file) => survey.page(file) ?? []), ...instructions];

  for (const page of pages) {
    const path = survey.shown(page.path);
    // A component's first row says why it exists. Later ones say why it changed.
    const rows = tableRowsIn(page, mentioned)
      .filter((row) => row.condition || instructions.includes(page))
      .sort((a, b) => compareText(a.written, b.written));
    for (const { about, reason, condition, line, written } of [...conditionsIn(page, mentioned), ...rows]) {
      for (const key of new Set(reason || condition ? about.map(declaredName) : [])) {
        const { kind, name } = about.find((component) => declaredName(component) === key) as (typeof about)[number];
        const blank = { reason: null, owner: null, protected: null, reviewed: null, deleteWhen: null };
        const declaration = all.get(key) ?? { kind, name, ...blank, proseConditions: [], source: { path, line } };
        all.set(key, declaration);
        declaration.reason ??= reason;
        if (condition && declaration.proseConditions.length < MOST_CONDITIONS) {
          declaration.proseConditions.push({ text: condition, path, line, written });
        }
      }
    }
  }
  return { ...declared, declarations: [...all.values()].slice(0, MOST_SCANNED_COMPONENTS) };
}
