import type { InspectedDocument } from '../inspection/inspected.ts';
import { countProblems, headlineOf } from '../inspection/present.ts';
import { countWhere, groupBy } from '../lib/lists.ts';
import { getOrMake } from '../lib/memo.ts';
import { capitalise, nonZero, plural } from '../lib/words.ts';
import type { Verdict } from '../model/problem.ts';
import type { Headline, Section, Tone } from '../model/section.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import { VERDICT_TONES } from '../model/tones.ts';
import { derivedTally, table, tones } from '../renderers/build.ts';
import type { Page } from './page.ts';

/** What a document reports is another question than its verdict: a faithful report of a failure is consistent. */
const OUTCOME_TONES: Record<string, Tone> = {
  success: 'good',
  incomplete: 'warn',
  failure: 'bad',
  information: 'info',
};
const OUTCOME_WORDS: Partial<Record<Tone, string>> = Object.fromEntries(
  Object.entries(OUTCOME_TONES).map(([word, tone]) => [tone, word]),
);

function scoreSections(
  documents: readonly InspectedDocument[],
  headline: (document: InspectedDocument) => Headline,
): Section[] {
  const scored = documents.flatMap((document) => {
    const { score } = headline(document);
    return score ? [{ document, ...score }] : [];
  });
  const noun = scored[0]?.scaleNoun;
  if (noun === undefined || scored.length < 2) return [];
  const rows = [...groupBy(scored, ({ scale }) => scale).values()].flatMap((group) => {
    let rank = 0;
    return group
      .toSorted((a, b) => b.value - a.value)
      .map((row, index, ranked) => ({
        ...row,
        rank: row.value === ranked[index - 1]?.value ? rank : (rank = index + 1),
      }));
  });
  const scores = table(rows, {
    emptyText: '',
    sortWithin: 'scale',
    identity: ({ document }) => document.label,
    documentId: ({ document }) => document.id,
    columns: [
      { id: 'name', title: 'Name', type: 'code', value: ({ document }) => document.label },
      { id: 'scale', title: capitalise(noun), type: 'status' },
      { id: 'rank', title: 'Rank', type: 'number' },
      { id: 'value', title: 'Score', type: 'score' },
    ],
  });
  const intro = `Each ${noun} has its own arithmetic, so scores are ranked only within one.`;
  return [{ id: 'scores', title: 'Scores', intro, table: scores }];
}

export function overviewPage(documents: readonly InspectedDocument[]): Page {
  const headlines = new Map<InspectedDocument, Headline>();
  const headline = (document: InspectedDocument): Headline =>
    getOrMake(headlines, document, () => headlineOf(document, DEFAULT_DISCLOSURE));
  const rows = table(documents, {
    emptyText: 'No document is open.',
    identity: ({ label }) => label,
    documentId: ({ id }) => id,
    columns: [
      { id: 'name', title: 'Name', type: 'code', value: ({ label }) => label },
      {
        id: 'kind',
        title: 'Kind',
        type: 'status',
        value: ({ kind, variant }) => kind && `${kind.id} ${variant ?? ''}`.trim(),
      },
      { id: 'summary', title: 'What it says', type: 'long', value: (document) => headline(document).summary },
      {
        id: 'outcome',
        title: 'Outcome',
        type: 'status',
        tone: tones(OUTCOME_TONES),
        value: (document) => OUTCOME_WORDS[headline(document).tone] ?? (document.kind && 'information'),
      },
      { id: 'verdict', title: 'Verdict', type: 'status', tone: tones(VERDICT_TONES) },
      { id: 'problems', title: 'Problems', type: 'number', value: (document) => countProblems(document) },
      {
        id: 'worst',
        title: 'Worst problem',
        type: 'long',
        place: 'below',
        value: ({ problems: [worst] }) => (worst?.severity === 'note' ? undefined : worst?.message),
      },
    ],
  });
  const count = (verdict: Verdict): number =>
    countWhere(documents, (document) => document.verdict === verdict);
  const verdicts = Object.keys(VERDICT_TONES) as Verdict[];
  const tone: Tone =
    count('invalid') + count('unreadable') > 0
      ? 'bad'
      : count('consistent') < documents.length
        ? 'warn'
        : 'good';
  return {
    label: 'Overview',
    headline: {
      title: `${plural(documents.length, 'document')} open`,
      summary: nonZero(verdicts.map((verdict) => [count(verdict), verdict])).join(', '),
      tone,
    },
    sections: [
      {
        id: 'verdicts',
        title: 'Documents by verdict',
        tally: derivedTally('documents', rows, 'verdict', VERDICT_TONES),
      },
      {
        id: 'outcomes',
        title: 'Documents by what they report',
        tally: derivedTally('documents', rows, 'outcome', OUTCOME_TONES),
      },
      { id: 'documents', title: 'Documents', table: rows },
      ...scoreSections(documents, headline),
    ],
  };
}
