import { readdirSync, readFileSync } from 'node:fs';
import { Marked } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';
import type { Plugin } from 'vite';
import { escapeHtml } from '../src/lib/html.ts';

const STYLE = `
:root { color-scheme: light dark; font: 16px/1.55 system-ui, sans-serif; }
body { max-width: 56em; margin: auto; padding: 1em 1em 4em; overflow-wrap: break-word; }
h1, h2, h3 { margin: 1.5em 0 0.5em; line-height: 1.2; }
code { font-size: 0.875em; }
pre { padding: 0.75em; border-radius: 6px; background: #8882; }
pre, table { display: block; overflow-x: auto; }
table { border-collapse: collapse; font-size: 0.9em; }
th, td { padding: 0.4em 1em 0.4em 0; border-bottom: 1px solid #8884; text-align: start; vertical-align: top; }
img { max-width: 100%; }
@media (width < 40em) {
  thead { display: none; }
  tbody, tr, td { display: block; }
  tr { padding: 0.5em 0; border-bottom: 1px solid #8884; }
  td { padding: 0.1em 0; border: 0; overflow-wrap: anywhere; }
  td:empty { display: none; }
  td[data-label]::before { content: attr(data-label) ': '; font-weight: 600; }
}`;

/** Gives the manual the theme that was chosen in the app. */
const THEME_SCRIPT =
  "document.documentElement.style.colorScheme = localStorage.getItem('tallyglass-theme') ?? '';";

/** On a phone each row of a table is a list, in which every cell needs the title of its column. */
function labelCells(table: string): string {
  const titles = Array.from(table.matchAll(/<th\b[^>]*>(.*?)<\/th>/g), ([, title = '']) =>
    title.replace(/<.*?>/g, ''),
  );
  let cell = 0;
  return table.replace(/<td\b/g, (tag) => {
    const title = titles[cell++ % titles.length];
    return title ? `${tag} data-label="${title}"` : tag;
  });
}

function toPage(markdown: string): string {
  const body = new Marked(gfmHeadingId())
    .parse(markdown, { async: false })
    .replace(
      / (href|src)="(?:docs\/)?([\w-]+)\.(md|png)\b/g,
      (_, attribute, name, ending) => ` ${attribute}="${name}.${ending === 'md' ? 'html' : ending}`,
    )
    .replace(/<table>.*?<\/table>/gs, labelCells)
    .replace('href="LICENSE"', 'href="../licences.txt"');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="../icon.svg">
<title>${escapeHtml(/^# (.*)/.exec(markdown)?.[1] ?? '')}</title>
<style>${STYLE}</style>
<script src="theme.js"></script>
<nav><a href="../">Open the app</a> · <a href="index.html">Contents</a></nav>
<main>${body}</main>
</html>
`;
}

/** Puts the manual beside the app, so that the start page can link to it wherever the app is served. */
export const docsPlugin: Plugin = {
  name: 'tallyglass:docs',
  generateBundle() {
    const emit = (name: string, source: string | Buffer): string =>
      this.emitFile({ type: 'asset', fileName: `docs/${name}`, source });
    emit('theme.js', THEME_SCRIPT);
    emit('index.html', toPage(readFileSync('README.md', 'utf8')));
    emit('CHANGELOG.html', toPage(readFileSync('CHANGELOG.md', 'utf8')));
    for (const name of readdirSync('docs')) {
      const content = readFileSync(`docs/${name}`);
      if (name.endsWith('.md')) emit(name.replace(/md$/, 'html'), toPage(String(content)));
      else emit(name, content);
    }
  },
};
