// Drafts harnessmeter.yaml. Conditions are only suggested, in comments: one that nobody chose must not condemn anything.
import { type Document, isMap, parseDocument, YAMLMap } from 'yaml';
import { groupBy } from '@/lib/core/collections';
import { UserError } from '@/lib/core/errors';
import { type Declaration, declaredName, type Inventory, type ScannedComponent } from '@/lib/core/harness/inventory';
import { keyOf } from './names';
import { FILE_NAMES } from './schema';
import { YamlFile } from './yaml-file';

const START = `# Why each component of this harness exists, and when it can go. "harnessmeter scan" checks this file.
# delete-when takes use-rate, intervention-rate, failure-rate, days-unused, after, model-share and no-worse-without,
# joined by all or any. "harnessmeter scan --schema" prints a JSON Schema for your editor.

components:
`;

/** None is a rate, since a small team would need years to prove a low one. */
function suggestionFor({ kind }: ScannedComponent): string {
  if (kind === 'hook') return '{ days-unused: 90 }';
  return kind === 'instructions' || kind === 'rule' ? '{ no-worse-without: 10% }' : '{ days-unused: 45 }';
}

function entryFor(document: Document, component: ScannedComponent, known?: Declaration): YAMLMap {
  const entry = document.createNode({
    reason: known?.reason ?? '',
    owner: '',
    ...(component.role && { protected: true }),
  });
  entry.comment = component.role
    ? ` It looks like a ${component.role}. If it is not one, write protected: false.`
    : ` delete-when: ${suggestionFor(component)}`;
  return entry;
}

/** The file's text with an entry for each component that it lacks. What is already there stays. */
export function draftDeclarations(inventory: Inventory, existing: string | null): { text: string; added: number } {
  const yaml = new YamlFile(existing ?? '');
  const document: Document = existing?.trim() ? yaml.document : parseDocument(START);
  const held = isMap(document.contents) ? document.get('components') : undefined;
  if (yaml.mistakes[0] || (document.contents && !isMap(document.contents)) || (held != null && !isMap(held))) {
    throw new UserError(
      `${FILE_NAMES[0]} was left as it is. ${yaml.mistakes[0]?.message ?? 'Its components must be a mapping.'}`,
    );
  }
  const entries = isMap(held) ? held : new YAMLMap();
  const declared = new Map(inventory.declarations.map((declaration) => [declaredName(declaration), declaration]));
  let added = 0;
  for (const [key, [component]] of groupBy(inventory.components, declaredName)) {
    const known = declared.get(key);
    const isThere = FILE_NAMES.some((name) => known?.source.path === name) || entries.has(keyOf(component));
    if (isThere || component.importedBy || component.kind === 'mcp-tool') continue;
    entries.add(document.createPair(keyOf(component), entryFor(document, component, known)));
    added += 1;
  }
  if (added > 0) document.set('components', entries);
  return { text: document.toString({ nullStr: '', lineWidth: 120 }), added };
}
