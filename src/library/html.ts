import { resolve } from 'node:path';
import { readFile } from 'node:fs/promises';
import { isKnownFailuresFile } from '../history/known-failures.ts';
import { getHistoryRoute } from '../history/series.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { documentRoute, isSetPage, OVERVIEW, type Route } from '../model/route.ts';
import { describeAttachments, packAttachments } from '../sharing/attachments.ts';
import { describeHeldBack, filterShareable, toBundle } from '../sharing/bundle.ts';
import { toHtmlFile, VIEWER_FILE } from '../sharing/html-file.ts';
import { toPlainPage } from '../sharing/plain-page.ts';
import { buildFiledRecord } from '../sharing/record.ts';
import type { Pages } from '../views/pages.ts';
import { ManyErrors } from './errors.ts';
import { SITE } from './files.ts';
import { inspectPaths, describeKnownFailuresProblems } from './inspect.ts';
import { type Call, getInputName } from './options.ts';
import { writeOutput } from './output-file.ts';
import { describePrivateFields } from './privacy-remarks.ts';

/** With absolute paths, the labels leave out the folders that all the files share. */
const toAbsolutePath = (path: string): string => resolve(path === '-' ? 'stdin.json' : path);

/** The page that the file opens on: the one report with its evidence, the history of the one series, or else the overview. */
function chooseFirstPage(pages: Pages): Route {
  const reports = pages.documents.filter((document) => !isKnownFailuresFile(document));
  const documents = reports.length > 0 ? reports : pages.documents;
  const report = documents.find(
    ({ content, companions }) => content && new Set(companions).size === documents.length - 1,
  );
  const series = pages.findOnlySeries(documents);
  return report ? documentRoute(report.id) : series ? getHistoryRoute(series) : OVERVIEW;
}

/** An error for each argument that could not be read at all, such as a damaged zip, or for every document if none could. */
function describeRefusals(documents: readonly InspectedDocument[], paths: readonly string[]): string[] {
  const refused = documents.flatMap(({ path, label, parsed }) =>
    parsed.isReadable || parsed.broken ? [] : [{ path, remark: `Cannot open ${label}: ${parsed.message}` }],
  );
  const given = new Set(paths.map(toAbsolutePath));
  return refused
    .filter(({ path }) => given.has(path) || refused.length === documents.length)
    .map(({ remark }) => remark);
}

export async function runHtml(call: Call): Promise<string> {
  const { output, includePrivate = false, title, warn } = call;
  const { documents, pages, errors, attachments } = await inspectPaths(
    { ...call, usesAttachments: true },
    ['run', 'summary'],
    toAbsolutePath,
  );
  const obstacles = [...errors, ...describeRefusals(documents, call.inputs.map(getInputName))];
  // A file that lacks a report would look better than the run was.
  if (obstacles.length > 0) throw new ManyErrors(obstacles);
  const route = chooseFirstPage(pages);
  const disclosure = { private: includePrivate, verbatim: true };
  const included = isSetPage(route) ? pages.documents : pages.listSources(route);
  const shared = filterShareable(included, disclosure);
  const { bundle, shareables } = toBundle(shared, route, pages.series, disclosure);
  const files = attachments.map(({ path, root, ...file }) => ({
    ...file,
    path: toAbsolutePath(path),
    root: root && toAbsolutePath(root),
  }));
  const packed = await packAttachments(
    { all: pages.documents, shared: call.noAttachments ? [] : shared, files, disclosure },
    async (index) => files[index],
  );
  const plainPage = toPlainPage(
    pages,
    route,
    disclosure,
    await buildFiledRecord(included, disclosure, isSetPage(route)),
    title,
  );
  const text = await toHtmlFile(
    await readFile(new URL(VIEWER_FILE, SITE), 'utf8'),
    { ...packed.addTo(bundle, shareables), title },
    plainPage,
    packed.contents,
  );
  const remarks = [
    ...describeKnownFailuresProblems(pages),
    ...describePrivateFields(shareables, includePrivate),
    ...describeHeldBack(included, disclosure),
    ...describeAttachments(packed.decisions, disclosure),
  ];
  for (const remark of remarks) warn(remark);
  for (const { label } of includePrivate ? [] : pages.unreadable)
    warn(`${label} is unreadable, so only its name is included. --include-private adds its text as it is.`);
  if (output !== undefined) await writeOutput(output, text);
  return text;
}
