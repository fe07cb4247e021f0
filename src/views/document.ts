import type { InspectedDocument } from '../inspection/inspected.ts';
import {
  describeChecks,
  headlineOf,
  kindLabel,
  omissionNote,
  provenanceNotices,
  sectionsOf,
  type Audience,
} from '../inspection/present.ts';
import { capitalise, plural } from '../lib/words.ts';
import { REMOVED } from '../model/sensitive.ts';
import type { View } from '../model/view.ts';
import { extractSections, type TextReport } from '../tables/extract.ts';
import type { Page } from './page.ts';

export function documentPage(document: InspectedDocument, audience: Audience): Page {
  return {
    label: kindLabel(document),
    headline: headlineOf(document, audience),
    sections: sectionsOf(document, audience),
  };
}

/** @param document the one that the page is about, if it is about one, with how many of its fields are withheld */
export function extractPage(
  { label, headline, sections }: Page,
  view: View,
  document?: InspectedDocument & { withheld: number },
): TextReport {
  const facts: [string, string][] = [
    ['Kind', label],
    ['It says', [`${headline.summary}.`, ...(headline.caveats ?? [])].join(' ')],
  ];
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
  return { title: headline.title, facts, problems, sections: extractSections(sections, view) };
}
