// The manual names only pages, headings, commands, options, routes and files that exist.
import fs from 'node:fs';
import path from 'node:path';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { program } from '@/lib/cli/program';
import { ROUTE_RULES } from '@/lib/core/access-rules';
import { packageFile } from '@/lib/core/package-files';

const DOCS = fs
  .readdirSync(packageFile('docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
const PAGES = ['README.md', 'CHANGELOG.md', ...DOCS];

function tokensIn(page: string, ...types: string[]) {
  const found = [];
  marked.walkTokens(marked.lexer(fs.readFileSync(packageFile(page), 'utf8')), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

/** As GitHub makes it. */
const anchorOf = ({ text }) =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

function resolves(page: string, href: string): boolean {
  const [file, anchor] = href.split('#');
  const target = file ? path.join(path.dirname(page), file) : page;
  return fs.existsSync(packageFile(target)) && (!anchor || tokensIn(target, 'heading').map(anchorOf).includes(anchor));
}

/** The words of a command line that the program does not have. */
function unknownIn(line: string): string[] {
  const words = line
    .replace(/\s#.*/, '')
    .split(/[\s[\]|]+/)
    .filter(Boolean);
  const within = [program];
  for (const word of words) {
    const named = within.at(-1).commands.find((command) => command.name() === word);
    if (!named && within.at(-1).commands.length > 0 && /^[a-z][a-z-]*$/.test(word)) return [word];
    if (!named) break;
    within.push(named);
  }
  const byDefault = within.at(-1).commands.slice(0, 1);
  const options = [...within, ...byDefault].flatMap((command) => command.options.map(({ long }) => long));
  return words.filter((word) => word.startsWith('--') && ![...options, '--help'].includes(word));
}

test.each(PAGES)('every link in %s resolves', (page) => {
  const links = tokensIn(page, 'link', 'image').filter(({ href }) => !URL.canParse(href));
  expect(links.map(({ href }) => href).filter((href) => !resolves(page, href))).toEqual([]);
});

test('the README lists every page', () => {
  const listed = tokensIn('README.md', 'link').map(({ href }) => href);
  expect(DOCS.filter((page) => !listed.includes(page))).toEqual([]);
});

test('the code refers only to pages that exist', () => {
  const sources = ['app', 'db', 'lib'].flatMap((folder) =>
    fs.readdirSync(packageFile(folder), { recursive: true }).map((name) => path.join(folder, name)),
  );
  // The demo's repositories have documents of their own.
  const files = [
    ...sources.filter((file) => /\.tsx?$/.test(file) && !file.startsWith('lib/demo')),
    'compose.yaml',
    'biome.json',
  ];
  const named = files.flatMap(
    (file) => fs.readFileSync(packageFile(file), 'utf8').match(/docs\/[\w-]+\.md(#[\w-]+)?/g) ?? [],
  );
  expect(named).not.toEqual([]);
  expect(named.filter((href) => !resolves('README.md', href))).toEqual([]);
});

test.each(['README.md', ...DOCS])('the commands, routes and files in %s exist', (page) => {
  const lines = tokensIn(page, 'code', 'codespan').flatMap(({ text }) => text.split('\n'));
  const unknown = lines.flatMap((line) => {
    const [, prefix, command = ''] = line.match(/^(harnessmeter |npm start -- )?(?!COMMAND)(.*)/) ?? [];
    const isCommand = prefix || program.commands.some((known) => command.startsWith(`${known.name()} `));
    const [, method, route] = line.match(/^(GET|POST|PUT|PATCH|DELETE) \/api\/v1\/([\w./-]+)(?:$|\?)/) ?? [];
    const isFile = /^(app|collectors|db|lib|scripts|tests)\/[\w./-]+\.(tsx?|mjs)$/.test(line);
    return [
      ...(isCommand && !command.includes('COMMAND') ? unknownIn(command).map((word) => `${word} in ${line}`) : []),
      ...(route && !ROUTE_RULES.has(`${method} ${route}`) ? [line] : []),
      ...(isFile && !fs.existsSync(packageFile(line)) ? [line] : []),
    ];
  });
  expect(unknown).toEqual([]);
});

test('a wrong anchor, command or option is noticed', () => {
  expect(['docs/api.md#what-reads-share', 'docs/api.md#nope'].map((href) => resolves('README.md', href))).toEqual([
    true,
    false,
  ]);
  expect(['cache misses --cause x', 'cache missed', 'report --cause x'].map(unknownIn)).toEqual([
    [],
    ['missed'],
    ['--cause'],
  ]);
});
