import { resolve } from 'node:path';
import { readFile } from 'node:fs/promises';
import type { InspectedDocument } from '../inspection/inspected.ts';
import type { Route } from '../model/route.ts';
import { toBundle } from '../sharing/bundle.ts';
import { toHtmlFile, VIEWER_FILE } from '../sharing/html-file.ts';
import { toPlainPage } from '../sharing/plain-page.ts';
import { Pages } from '../views/pages.ts';
import type { HtmlCommand } from './arguments.ts';
import { SITE } from './files.ts';
import { inspectPaths } from './inspect.ts';
import { writeOutput } from './output-file.ts';
import { privacyRemarks } from './privacy-remarks.ts';
import { warn } from './terminal.ts';

/** With whole paths, the labels leave out the folders that all the files share. */
const wholePath = (path: string): string => resolve(path === '-' ? 'stdin.json' : path);

/** The page that the file opens on: the most specific one that covers every document. */
function firstPage(pages: Pages): Route {
  const narrower: Route[] = [
    ...pages.documents.flatMap(({ id, content }): Route[] => (content ? [{ type: 'document', id }] : [])),
    ...pages.series.map(({ id }): Route => ({ type: 'history', series: id })),
  ];
  return (
    narrower.find((route) => pages.behind(route).length === pages.documents.length) ?? { type: 'overview' }
  );
}

/** Names the paths that were refused whole, such as a damaged zip. A file of nothing but refusals is no better. */
function refusalsOf(documents: readonly InspectedDocument[], paths: readonly string[]): string[] {
  const refused = documents.flatMap(({ path, label, parsed }) =>
    parsed.isReadable || parsed.broken ? [] : [{ path, remark: `Cannot open ${label}: ${parsed.message}` }],
  );
  const given = new Set(paths.map(wholePath));
  return refused
    .filter(({ path }) => given.has(path) || refused.length === documents.length)
    .map(({ remark }) => remark);
}

export async function html(command: HtmlCommand): Promise<number> {
  const { output, includesPrivate } = command;
  const { documents, withSchemas, isComplete } = await inspectPaths(command, wholePath);
  const refusals = refusalsOf(documents, command.files);
  for (const refusal of refusals) warn(refusal);
  // A file that lacks a report would look better than the run was.
  if (!isComplete || refusals.length > 0) return 2;
  const pages = new Pages(withSchemas);
  const route = firstPage(pages);
  const disclosure = { private: includesPrivate, verbatim: true };
  const { bundle, shareables } = toBundle(pages.behind(route), route, disclosure);
  const viewer = await readFile(new URL(VIEWER_FILE, SITE), 'utf8');
  const text = await toHtmlFile(viewer, bundle, toPlainPage(pages, route, disclosure));
  for (const remark of privacyRemarks(shareables, includesPrivate)) warn(remark);
  for (const { label } of includesPrivate ? [] : pages.unreadable)
    warn(`${label} is unreadable, so only its name is included. --include-private adds its text as it is.`);
  if (output === undefined) process.stdout.write(text);
  else await writeOutput(output, text);
  return 0;
}
