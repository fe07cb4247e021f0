import { type SubjectRow, trackSubjects } from '../history/changes.ts';
import { toSubjectList } from '../inspection/digest.ts';
import { asNumber, Placeholder, toPlainText } from '../lib/json.ts';
import { groupBy } from '../lib/lists.ts';
import { naturalKey } from '../lib/natural-order.ts';
import { baseName } from '../lib/paths.ts';
import type { Fact, OverviewLayout, Ranking } from '../model/overview.ts';
import { byName } from '../model/report.ts';
import { toDocument } from '../model/route.ts';
import type { Section } from '../model/section.ts';
import type { ColumnSpec } from '../renderers/build.ts';
import { documentsTable, FAILED_COLUMN, NAME_COLUMN, OUTCOME_COLUMN, RULES_COLUMN } from './document-rows.ts';
import type { DocumentPage } from './document.ts';
import { gridTable } from './grid.ts';

/** Documents may define facts of their own. Facts beyond this number go into the row's details. */
const MAX_FACT_COLUMNS = 14;

const getFact = ({ facts }: DocumentPage, id: string): unknown => facts.find((fact) => fact.id === id)?.value;

function factColumns(pages: readonly DocumentPage[]): ColumnSpec<DocumentPage>[] {
  const firsts = new Map<string, Fact>();
  for (const { facts } of pages)
    for (const fact of facts) if (!firsts.has(fact.id)) firsts.set(fact.id, fact);
  return [...firsts.values()].map(({ id, title, type, tone }, index) => ({
    id,
    title,
    type,
    tone,
    optional: true,
    placement: index < MAX_FACT_COLUMNS ? undefined : 'details',
    value: (page) => getFact(page, id),
  }));
}

/** Maps documents to their ranks, in rank order. A document has no rank if it is invalid or its group is unknown. */
function rankDocuments(
  pages: readonly DocumentPage[],
  { by, scale, within }: Ranking,
): Map<DocumentPage, number | undefined> {
  const getScore = (page: DocumentPage): number | undefined =>
    page.document.verdict === 'invalid' || within.some((id) => getFact(page, id) instanceof Placeholder)
      ? undefined
      : asNumber(getFact(page, by));
  const groups = groupBy(pages, (page) =>
    [...within, scale]
      .map((id) => naturalKey(toPlainText(getFact(page, id))) + toPlainText(getFact(page, id)))
      .join('\n'),
  );
  const ranks = new Map<DocumentPage, number | undefined>();
  for (const [, group] of [...groups].toSorted(([a], [b]) => (a < b ? -1 : 1))) {
    const sorted = group.toSorted(
      (a, b) => (getScore(b) ?? -Number.MAX_VALUE) - (getScore(a) ?? -Number.MAX_VALUE),
    );
    for (const [index, page] of sorted.entries()) {
      const above = sorted[index - 1];
      const rank = above && getScore(above) === getScore(page) ? ranks.get(above) : index + 1;
      ranks.set(page, getScore(page) === undefined ? undefined : rank);
    }
  }
  return ranks;
}

function rankedSections(
  pages: readonly DocumentPage[],
  { id, title }: OverviewLayout,
  ranking: Ranking,
): Section[] {
  const ranks = rankDocuments(pages, ranking);
  const ranked = [...ranks.keys()];
  const facts = factColumns(pages);
  const scoreIndex = facts.findIndex((column) => column.id === ranking.by);
  const rankColumn: ColumnSpec<DocumentPage> = {
    id: 'rank',
    title: 'Rank',
    type: 'number',
    positional: true,
    value: (page) => ranks.get(page),
  };
  const all: Section = {
    id,
    title,
    intro: ranking.reason,
    table: documentsTable(ranked, {
      sortWithin: ranking.scale,
      columns: [NAME_COLUMN, ...facts.toSpliced(scoreIndex, 0, rankColumn), RULES_COLUMN],
    }),
  };
  const best = ranked.filter((page) => ranks.get(page) === 1);
  // If there is one winner, or every document is a winner, a table of the best would add nothing.
  if (best.length < 2 || best.length === ranked.length) return [all];
  const columns = [NAME_COLUMN, ...facts.slice(0, scoreIndex + 1)];
  return [
    {
      id: `${id}-best`,
      title: ranking.bestTitle,
      table: documentsTable(best, { sortWithin: ranking.scale, columns }),
    },
    all,
  ];
}

function kindSections(pages: readonly DocumentPage[], overview: OverviewLayout): Section[] {
  const { id, title, ranking, grid } = overview;
  if (ranking) return rankedSections(pages, overview, ranking);
  const facts = factColumns(pages);
  const outcome = facts.some((column) => column.id === OUTCOME_COLUMN.id) ? [] : [OUTCOME_COLUMN];
  const columns = [
    NAME_COLUMN,
    ...outcome,
    ...facts,
    RULES_COLUMN,
    { ...FAILED_COLUMN, placement: grid ? 'below' : 'details' } as const,
  ];
  const sections: Section[] = [{ id, title, table: documentsTable(pages, { columns }) }];
  const rows = trackSubjects(
    pages.map(({ document, gridSubjects }) => [toSubjectList(document.id, gridSubjects)]),
  );
  if (!grid || rows.length === 0) return sections;
  const failedFirst = rows.toSorted(
    (a, b) => Number(Boolean(b.lastFailure)) - Number(Boolean(a.lastFailure)),
  );
  const across = pages.map(({ document }) => ({ label: document.label, documentId: document.id }));
  const destination = ({ latest }: SubjectRow, column: number) => {
    const page = pages[column];
    return page && toDocument(page.document.id, byName(page.gridSubjects).get(latest.name)?.pointer);
  };
  return [
    ...sections,
    {
      id: grid.id,
      title: grid.title,
      table: gridTable(failedFirst, across, { noun: grid.noun, isOverTime: false, destination }),
    },
  ];
}

/** A table for each kind with several open documents. An unreadable document joins the kind that has its file name. */
export function kindTables(pages: readonly DocumentPage[]): Section[] {
  const kindsByName = new Map(
    pages.flatMap(({ document: { path, kind } }) => (kind ? [[baseName(path), kind] as const] : [])),
  );
  const groups = groupBy(pages, ({ document: { kind, path, verdict } }) =>
    verdict === 'unreadable' ? kindsByName.get(baseName(path)) : kind,
  );
  return [...groups].flatMap(([kind, group]) =>
    kind?.reader?.overview && group.length > 1 ? kindSections(group, kind.reader.overview) : [],
  );
}
