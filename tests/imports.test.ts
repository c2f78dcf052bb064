// The linter holds the directions between layers, and finds cycles of files. This finds cycles of whole folders.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';

const ROOT = path.join(import.meta.dirname, '..');
const SPECIFIER = /(?:from |import\()'([@.][^']*)'/g;

/** The list of clients stands above the adapters, and the other files beside it stand below them. */
function folderOf(module: string): string {
  const [top = '', second, third] = module.split('/');
  return module === 'collectors/clients' || (third && ['lib', 'collectors'].includes(top)) ? `${top}/${second}` : top;
}

/** For each folder, the folders that it imports, each with one file that does so. */
function importsByFolder(): Map<string, Map<string, string>> {
  const graph = new Map<string, Map<string, string>>();
  const files = ['app', 'collectors', 'db', 'lib'].flatMap((top) =>
    readdirSync(path.join(ROOT, top), { recursive: true }).map((name) => `${top}/${name}`.replaceAll(path.sep, '/')),
  );
  for (const file of files.filter((name) => /\.tsx?$/.test(name))) {
    const from = folderOf(file.replace(/\.tsx?$/, ''));
    const imported = graph.get(from) ?? new Map();
    graph.set(from, imported);
    for (const [, specifier = ''] of readFileSync(path.join(ROOT, file), 'utf8').matchAll(SPECIFIER)) {
      const module = specifier.startsWith('@/')
        ? `${specifier.slice(2)}${/^@\/lib\/[^/]+$/.test(specifier) ? '/index' : ''}`
        : specifier.startsWith('.') && path.posix.join(path.posix.dirname(file), specifier);
      if (module && folderOf(module) !== from) imported.set(folderOf(module), file);
    }
  }
  return graph;
}

function cycleIn(graph: Map<string, Map<string, string>>): string[] {
  const cleared = new Set<string>();
  function search(folder: string, trail: [folder: string, step: string][]): string[] | undefined {
    const start = trail.findIndex(([earlier]) => earlier === folder);
    if (start >= 0) return trail.slice(start).map(([, step]) => step);
    if (cleared.has(folder)) return undefined;
    for (const [next, file] of graph.get(folder) ?? []) {
      const found = search(next, [...trail, [folder, `${file} imports ${next}`]]);
      if (found) return found;
    }
    cleared.add(folder);
  }
  return [...graph.keys()].map((folder) => search(folder, [])).find(Boolean) ?? [];
}

test('no folder imports, even for a type, one that leads back to it', () => {
  expect(cycleIn(importsByFolder())).toEqual([]);
});

test('an import against the direction is found, and named', () => {
  const graph = importsByFolder();
  graph.get('lib/core')?.set('lib/rollups', 'lib/core/stray.ts');
  expect(cycleIn(graph)).toContain('lib/core/stray.ts imports lib/rollups');
});
