import { keepAlarmTone } from '../renderers/build.ts';
import type { SubjectHistory } from '../history/changes.ts';
import { countLaterRuns, type Series } from '../history/series.ts';
import {
  describeChecks,
  describeWithheld,
  describeOmittedProblems,
  describeProvenance,
} from '../inspection/describe.ts';
import { escapeHtml } from '../lib/html.ts';
import { LIMITS } from '../lib/limits.ts';
import { capitalise, formatCount, plural, shorten } from '../lib/words.ts';
import { describeSharedCause, listSharedCauses } from '../model/cause.ts';
import { describeFailureReason, nameFailure, type Summary } from '../model/outcome.ts';
import { describeRecorded, type FiledRecord, RECORD_TITLE } from '../model/record.ts';
import type { Route } from '../model/route.ts';
import type { Disclosure } from '../model/sensitive.ts';
import type { DocumentPage } from '../views/document.ts';
import { eachAsRun, type SeriesHistory, buildRunSubjects } from '../views/history.ts';
import type { Pages } from '../views/pages.ts';

// Builds the static summary that an HTML file shows where scripts are blocked. Such hosts often block styles too, so
// the markup must read well without them.

export interface PlainPage {
  title: string;
  body: string;
}

/** Limits in characters that keep the page under 120 kB, however many failures there are. */
const PAGE_LENGTH = 60_000;
const LIST_LENGTH = 20_000;

const element = (tag: string, text: string): string =>
  `<${tag}>${escapeHtml(shorten(text, 1000))}</${tag}>\n`;

/** Renders items until their HTML passes `length` characters. */
function renderWithinLength<Item>(
  items: readonly Item[],
  length: number,
  toHtml: (item: Item) => string,
): string[] {
  const parts: string[] = [];
  let room = length;
  for (const item of items) {
    if (room < 0) break;
    parts.push(toHtml(item));
    room -= parts.at(-1)?.length ?? 0;
  }
  return parts;
}

function renderList(
  title: string,
  items: readonly (readonly [string, string])[],
  total = items.length,
): string {
  const lines = renderWithinLength(
    items.slice(0, LIMITS.listedFailures),
    LIST_LENGTH,
    ([name, text]) => `<li>${element('b', `${name}:`)}${escapeHtml(shorten(text, 1000))}</li>\n`,
  );
  const rest =
    total > lines.length ? element('p', `${formatCount(total - lines.length)} more are not listed.`) : '';
  return total > 0 ? `${element('h3', title)}<ul>\n${lines.join('')}</ul>\n${rest}` : '';
}

function renderHeadline({ summary, caveats = [], doubts = [], causes, mark }: Summary): string {
  const doubted = doubts.map(
    ({ message }) => `<div data-tone="warn">${element('p', `Doubt: ${message}`)}</div>`,
  );
  const remarks = [...listSharedCauses(causes).map(describeSharedCause), ...caveats];
  return `<p data-tone="${mark}">${element('b', summary)}</p>\n${doubted.join('')}${remarks.map((remark) => element('p', remark)).join('')}`;
}

function renderChanges(subjects: readonly SubjectHistory[], runNames: readonly string[]): string {
  const changes = subjects.flatMap(({ name, change, since, lastFailure, known }) => {
    const when = runNames[since ?? -1] === undefined ? '' : `, since ${runNames[since ?? -1]}`;
    const reason =
      change === 'fixed' ? '' : describeFailureReason({ reason: lastFailure?.reason ?? '', known });
    return change === 'none'
      ? []
      : [[nameFailure({ ...lastFailure, name }), `${change}${when}. ${reason}`] as const];
  });
  return renderList('Changes', changes);
}

function renderSeries({ series, subjects, summary }: SeriesHistory, isWholePage: boolean): string {
  const head = isWholePage ? '' : element('h2', `History of ${series.title}`) + renderHeadline(summary);
  const runNames = series.runs.map(({ label }) => label);
  return `<section>\n${head}${renderChanges(subjects, runNames)}</section>\n`;
}

function renderDocument(
  { document, label, summary }: DocumentPage,
  name: string,
  isWholePage: boolean,
): string {
  const outcome = summary.outcome ? `Outcome: ${summary.outcome}. ` : '';
  const notes = [...describeOmittedProblems(document), ...Object.values(describeProvenance(document))];
  return [
    `<section>\n${element('h2', name)}`,
    isWholePage ? '' : renderHeadline(summary),
    element('p', `${label}. ${outcome}${capitalise(document.verdict)}: ${describeChecks(document)}.`),
    renderList(
      'Failed',
      summary.failures.map((failure) => [nameFailure(failure), describeFailureReason(failure)]),
      summary.failureCount,
    ),
    renderList(
      'Problems',
      document.problems.map(({ severity, message, rule }) => [capitalise(severity), `${message} (${rule})`]),
    ),
    ...notes.map((note) => element('p', note)),
    '</section>\n',
  ].join('');
}

/** The parts of the page as functions, so that a part is rendered only if there is room for it. */
type Parts = (() => string)[];

function listParts(pages: Pages, route: Route, disclosure: Disclosure): Parts {
  const all = pages.listSources(route).map((document) => pages.getDocumentPage(document, disclosure));
  const getHistories = (series: readonly Series[]) => series.map((one) => pages.history(one, disclosure));
  switch (route.type) {
    case 'document':
      return all.map((page, index) => () => renderDocument(page, page.document.name, index === 0));
    case 'comparison': {
      const sides = all.slice(0, 2);
      const named = sides.map(
        (page, index) => () =>
          renderDocument(page, `${index === 0 ? 'Before' : 'After'}: ${page.document.name}`, false),
      );
      return [() => renderChanges(buildRunSubjects(eachAsRun(sides)), []), ...named.toReversed()];
    }
    case 'overview':
      return listSetParts(all, getHistories(pages.series), false);
    case 'history': {
      const series = pages.findSeriesByRoute(route);
      return listSetParts(all, getHistories(series ? [series] : []), true);
    }
  }
}

function listSetParts(
  all: readonly DocumentPage[],
  histories: readonly SeriesHistory[],
  isHistory: boolean,
): Parts {
  // Older runs come last, since their failures matter less.
  const ages = countLaterRuns(histories.map(({ series }) => series));
  const rank = (page: DocumentPage): number =>
    2 * (ages.get(page.document) ?? 0) + Number(page.summary.mark !== 'bad');
  const troubled = all
    .filter(({ summary }) => keepAlarmTone(summary.mark))
    .toSorted((a, b) => rank(a) - rank(b));
  return [
    ...histories.map((history) => () => renderSeries(history, isHistory)),
    ...troubled.map((page) => () => renderDocument(page, page.document.label, false)),
  ];
}

function renderRecord({ intro, documents }: FiledRecord): string {
  const items = documents.map((document) => [document.name, describeRecorded(document)] as const);
  return `<footer>\n${renderList(RECORD_TITLE, items)}${element('p', intro)}</footer>\n`;
}

export function toPlainPage(
  pages: Pages,
  route: Route,
  disclosure: Disclosure,
  record: FiledRecord,
  customTitle?: string,
): PlainPage {
  const summary = pages.page(route, disclosure)?.summary;
  if (!summary) throw new Error('This page is no longer open.');
  const title = customTitle ?? summary.title;
  const all = listParts(pages, route, disclosure);
  const parts = renderWithinLength(all, PAGE_LENGTH, (part) => part());
  const unlisted = all.length - parts.length;
  const withheld = describeWithheld(pages.listSources(route), disclosure);
  const body = [
    `<main class="plain-page">\n${element('h1', title)}${renderHeadline(summary)}`,
    element(
      'p',
      'This is a summary. With scripts allowed, as when the file is opened from disk, it shows the whole report.',
    ),
    withheld ? element('p', `The sender left out ${withheld}`) : '',
    ...parts,
    unlisted > 0
      ? element('p', `${plural(unlisted, 'more document')} with failures or problems did not fit here.`)
      : '',
    renderRecord(record),
    '</main>',
  ];
  return { title: `${title}: ${summary.summary}`, body: body.join('') };
}
