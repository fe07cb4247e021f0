import type { InspectedDocument } from '../inspection/inspected.ts';
import { countProblems, summaryOf } from '../inspection/present.ts';
import { groupBy } from '../lib/lists.ts';
import { getOrMake } from '../lib/memo.ts';
import { capitalise, listInWords, plural } from '../lib/words.ts';
import type { Summary } from '../model/outcome.ts';
import type { Section } from '../model/section.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import { OUTCOME_TONES, VERDICT_TONES } from '../model/tones.ts';
import { derivedTally, table, tones } from '../renderers/build.ts';
import type { Page } from './page.ts';
import { setSummary } from './set-summary.ts';

function scoreSections(
  documents: readonly InspectedDocument[],
  summaryFor: (document: InspectedDocument) => Summary,
): Section[] {
  const scored = documents.flatMap((document) => {
    const { score } = summaryFor(document);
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
  const summaries = new Map<InspectedDocument, Summary>();
  const summaryFor = (document: InspectedDocument): Summary =>
    getOrMake(summaries, document, () => summaryOf(document, DEFAULT_DISCLOSURE));
  const rows = table(documents, {
    emptyText: 'No document is open.',
    identity: ({ label }) => label,
    documentId: ({ id }) => id,
    emphasis: (document) => [summaryFor(document).mark].find((mark) => mark === 'bad' || mark === 'warn'),
    columns: [
      { id: 'name', title: 'Name', type: 'code', value: ({ label }) => label },
      {
        id: 'kind',
        title: 'Kind',
        type: 'status',
        value: ({ kind, variant }) => kind && `${kind.id} ${variant ?? ''}`.trim(),
      },
      {
        id: 'summary',
        title: 'What it says',
        type: 'long',
        value: (document) => summaryFor(document).summary,
      },
      {
        id: 'outcome',
        title: 'Outcome',
        type: 'status',
        tone: tones(OUTCOME_TONES),
        value: (document) => summaryFor(document).outcome ?? undefined,
      },
      { id: 'verdict', title: 'Verdict', type: 'status', tone: tones(VERDICT_TONES) },
      { id: 'problems', title: 'Problems', type: 'number', value: (document) => countProblems(document) },
      {
        id: 'failed',
        title: 'Failed',
        type: 'long',
        place: 'below',
        value: (document) => listInWords(summaryFor(document).failures.map(({ name }) => name)),
      },
      {
        id: 'worst',
        title: 'Worst problem',
        type: 'long',
        place: 'below',
        value: ({ problems: [worst] }) => (worst?.severity === 'note' ? undefined : worst?.message),
      },
    ],
  });
  return {
    label: 'Overview',
    summary: { title: `${plural(documents.length, 'document')} open`, ...setSummary(documents, summaryFor) },
    sections: [
      {
        id: 'outcomes',
        title: 'Documents by outcome',
        tally: derivedTally('documents', rows, 'outcome', OUTCOME_TONES),
      },
      {
        id: 'verdicts',
        title: 'Documents by verdict',
        tally: derivedTally('documents', rows, 'verdict', VERDICT_TONES),
      },
      { id: 'documents', title: 'Documents', table: rows },
      ...scoreSections(documents, summaryFor),
    ],
  };
}
