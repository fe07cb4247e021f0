import { describeSharedCause, listSharedCauses } from '../model/cause.ts';
import { describeFailureReason, nameFailure } from '../model/outcome.ts';
import type { Route } from '../model/route.ts';
import type { Disclosure } from '../model/sensitive.ts';
import {
  describeChecks,
  describeWithheld,
  describeOmittedProblems,
  listPrivacyWarnings,
  describeProvenance,
} from '../inspection/describe.ts';
import { type Audience } from '../inspection/present.ts';
import { capitalise, formatList } from '../lib/words.ts';
import { type TextPage, toTextSections } from '../tables/text-sections.ts';
import { parseTitle, type View } from '../model/view.ts';
import type { Pages } from './pages.ts';

/** How many columns of a grid fit side by side where each cell is a word. */
const RUNS_IN_WORDS = 10;

/** A page as text, for Markdown and print. `screen` decides which rows are listed, and `disclosure` which values show. */
export function toTextPage(
  pages: Pages,
  route: Route,
  view: View,
  disclosure: Disclosure,
  { screen = disclosure, mostRuns = RUNS_IN_WORDS }: { screen?: Audience; mostRuns?: number } = {},
): TextPage | undefined {
  const page = pages.page(route, disclosure);
  if (!page) return undefined;
  const { label, summary, sections } = page;
  const [document, title] = [pages.documentAt(route), parseTitle(view.title)];
  const facts: [string, string][] = [
    ['Kind', title ? `${label}: ${summary.title}` : label],
    ['It says', [`${summary.summary}.`, ...(summary.caveats ?? [])].join(' ')],
  ];
  if (summary.outcome) facts.push(['Outcome', capitalise(summary.outcome)]);
  for (const { message } of summary.doubts ?? []) facts.push(['Doubt', message]);
  for (const shared of listSharedCauses(summary.causes))
    facts.push(['Shared cause', describeSharedCause(shared)]);
  const problems: string[] = [];
  if (document) {
    facts.push(
      ['Verdict', `${capitalise(document.verdict)}: ${describeChecks(document)}.`],
      ['File', document.name],
    );
    for (const notice of Object.values(describeProvenance(document))) facts.push(['Note', notice]);
    for (const { severity, message, rule, place } of document.problems)
      problems.push(`${capitalise(severity)}: ${message} (${rule}, line ${place.line})`);
    problems.push(...describeOmittedProblems(document));
  }
  const edited = pages.listSources(route).filter(({ provenance }) => provenance.isEdited);
  if (edited.length > 0)
    facts.push([
      'Note',
      `The text of ${formatList(edited.map(({ name }) => name))} was edited in Tallyglass.`,
    ]);
  const withheld = describeWithheld(pages.listSources(route), disclosure);
  if (withheld) facts.push(['Left out', withheld]);
  for (const warning of listPrivacyWarnings(pages.listSources(route))) facts.push(['Warning', warning]);
  return {
    title: title ?? summary.title,
    facts,
    failures: summary.failures.map((failure) => [nameFailure(failure), describeFailureReason(failure)]),
    failureCount: summary.failureCount,
    problems,
    sections: toTextSections(sections, pages.sections(route, screen), view, mostRuns),
  };
}
