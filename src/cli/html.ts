import { resolve } from 'node:path';
import { readFile } from 'node:fs/promises';
import { routeOf } from '../history/series.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { documentRoute, isSetPage, OVERVIEW, type Route } from '../model/route.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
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

/** The page that the file opens on: the one report with its evidence, the history of the one series, or else the overview. */
function firstPage(pages: Pages): Route {
  const { documents } = pages;
  const report = documents.find(
    ({ content, companions }) => content && new Set(companions).size === documents.length - 1,
  );
  const series = pages.onlySeriesOf(documents);
  return report ? documentRoute(report.id) : series ? routeOf(series) : OVERVIEW;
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
  const { documents, withSchemas, isComplete } = await inspectPaths(command, ['run', 'summary'], wholePath);
  const refusals = refusalsOf(documents, command.files);
  for (const refusal of refusals) warn(refusal);
  // A file that lacks a report would look better than the run was.
  if (!isComplete || refusals.length > 0) return 2;
  const pages = new Pages(withSchemas, DEFAULT_DISCLOSURE);
  const route = firstPage(pages);
  const disclosure = { private: includesPrivate, verbatim: true };
  const { bundle, shareables } = toBundle(
    isSetPage(route) ? pages.documents : pages.behind(route),
    route,
    pages.series,
    disclosure,
  );
  const viewer = await readFile(new URL(VIEWER_FILE, SITE), 'utf8');
  const text = await toHtmlFile(viewer, bundle, toPlainPage(pages, route, disclosure));
  for (const remark of privacyRemarks(shareables, includesPrivate)) warn(remark);
  for (const { label } of includesPrivate ? [] : pages.unreadable)
    warn(`${label} is unreadable, so only its name is included. --include-private adds its text as it is.`);
  if (output === undefined) process.stdout.write(text);
  else await writeOutput(output, text);
  return 0;
}
