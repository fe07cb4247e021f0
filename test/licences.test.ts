import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { escapeHtml } from '../src/lib/html.ts';
import { tallyglass } from './command.ts';
import { fromRoot } from './support.ts';

const PACKAGE = String.raw`((?:@[\w.-]+/)?\w[\w.-]*)`;
const read = (path) => readFileSync(fromRoot(path), 'utf8');
const listNoticed = (text) => Array.from(text.matchAll(/^={80}\n(\S+) /gm), ([, name]) => name);

/** The distinct matches of a pattern's group in a folder's files. */
function search(folder, filePattern, pattern) {
  const paths = readdirSync(fromRoot(folder), { recursive: true }).filter((path) => filePattern.test(path));
  const found = paths.flatMap((path) => [...read(`${folder}/${path}`).matchAll(new RegExp(pattern, 'gm'))]);
  expect(found).not.toEqual([]);
  return [...new Set(found.map(([, name]) => name))];
}

const listImported = (...folders) =>
  folders.flatMap((folder) =>
    search(
      `src/${folder}`,
      /(?<!\.test)\.(tsx?|css)$/,
      `(?:^import (?!type).* from |import\\(|url\\()'${PACKAGE}[/']`,
    ),
  );

test('the command has a notice for each package that it imports, and for their dependencies', () => {
  // Only the page repairs JSON, so the command does not bundle jsonrepair.
  const imported = listImported('cli', 'intake').filter((name) => name !== 'jsonrepair');
  const expected = [...imported, 'ajv', 'xmlchars', 'mrmime'];
  expect(listNoticed(read('dist-cli/licences.txt'))).toEqual(expect.arrayContaining(expected));
});

test('the site has one notice for each package of its page, workers, service worker and fonts', () => {
  const notices = read('dist/licences.txt');
  const noticed = listNoticed(notices);
  const imported = listImported('components', 'intake', 'tables', 'worker');
  const workbox = search('dist', /workbox.*\.js$/, 'workbox:(\\w+):').map((name) => `workbox-${name}`);
  expect(noticed).toEqual(
    expect.arrayContaining([...imported, ...workbox, 'ajv', '@fontsource-variable/inter']),
  );
  expect(noticed).toEqual([...new Set(noticed)]);
  for (const text of [
    read('LICENSE').trim(),
    'SIL OPEN FONT LICENSE',
    '@license DOMPurify',
    'markedjs NOTICES',
  ])
    expect(notices).toContain(text);
});

test('an HTML file has the notices of its viewer and its worker, and none for the editor that it lacks', () => {
  const { stdout } = tallyglass(['html', 'check.json'], { maxBuffer: 2 ** 24 });
  expect(listNoticed(stdout)).toEqual(expect.arrayContaining(['react', 'comlink', 'saxes', 'ajv']));
  expect(listNoticed(stdout)).not.toContain('monaco-editor');
  expect(stdout).toContain(escapeHtml(read('node_modules/react/LICENSE').trim()));
});
