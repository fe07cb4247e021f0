import { REMOVED } from '../model/sensitive.ts';
import { describeChecks, omissionNote, provenanceNotices } from '../inspection/present.ts';
import { capitalise, plural } from '../lib/words.ts';
import { type TextReport, textSections } from '../tables/text-report.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import type { View } from '../model/view.ts';
import type { Page } from './page.ts';

/**
 * A page as text, for Markdown and print.
 * @param document the one that the page is about, if it is about one, with how many of its fields are withheld
 */
export function toTextReport(
  { label, summary, sections }: Page,
  onScreen: Page,
  view: View,
  document?: InspectedDocument & { withheld: number },
): TextReport {
  const facts: [string, string][] = [
    ['Kind', label],
    ['It says', [`${summary.summary}.`, ...(summary.caveats ?? [])].join(' ')],
  ];
  if (summary.outcome) facts.push(['Outcome', capitalise(summary.outcome)]);
  const problems: string[] = [];
  if (document) {
    facts.push(
      ['Verdict', `${capitalise(document.verdict)}: ${describeChecks(document)}.`],
      ['File', document.name],
    );
    if (document.withheld > 0)
      facts.push([
        'Left out',
        `${plural(document.withheld, 'field')} that may be private, marked ${REMOVED}.`,
      ]);
    for (const notice of Object.values(provenanceNotices(document))) facts.push(['Note', notice]);
    for (const { severity, message, rule, place } of document.problems)
      problems.push(`${capitalise(severity)}: ${message} (${rule}, line ${place.line})`);
    problems.push(...omissionNote(document));
  }
  return {
    title: summary.title,
    facts,
    failures: summary.failures.map(({ name, reason }) => [name, reason]),
    failureCount: summary.failureCount,
    problems,
    sections: textSections(sections, onScreen.sections, view),
  };
}
