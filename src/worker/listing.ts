import { canFail, isKnownFailuresFile } from '../history/known-failures.ts';
import { getFormatKey } from '../history/families.ts';
import { getHistoryRoute } from '../history/series.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { groupBy } from '../lib/lists.ts';
import { getInputId } from '../model/input.ts';
import type { Outcome } from '../model/outcome.ts';
import type { Verdict } from '../model/problem.ts';
import { documentRoute, type Route } from '../model/route.ts';
import type { Tone } from '../model/section.ts';
import { lacksSureKind } from '../views/offers.ts';
import type { Pages } from '../views/pages.ts';
import { listTwinOffers } from './offers.ts';
import type { Snapshot } from './snapshot.ts';

const MAX_TABS = 8;

/** A document's tab in the top bar. */
export interface Tab {
  id: string;
  name: string;
  verdict?: Verdict;
  outcome?: Outcome | null;
  mark: Tone;
  /** The inputs that the verdict depends on. An unchecked edit of any of them makes the tab stale. */
  inputIds: string[];
}

export interface InputSummary {
  /** How many of the input's documents are open. */
  count: number;
  firstId: string;
  firstName: string;
  /** Why the input could not be read at all, such as its size. */
  refusal?: string;
  /** If the input is evidence or a schema, the id of a document that uses it. */
  userId?: string;
}

/** The values of `--runs` that the Runs menu can offer. */
interface LayoutOptions {
  /** The value that the user stated, if any. */
  stated?: string;
  /** The value that was found from the paths, and after it those that a doubt offers. */
  found: string[];
}

/** What is open, for the top bar and for choosing the page to show. */
export interface Listing {
  count: number;
  /** Empty if there are too many documents for each to have a tab. */
  tabs: Tab[];
  series: { route: Route; name: string }[];
  /** Absent unless there are documents that could be grouped into runs in another way. */
  layout?: LayoutOptions;
  /** The summaries by input id. */
  inputs: Record<string, InputSummary>;
}

function summariseInputs(pages: Pages): Listing['inputs'] {
  const { documents } = pages;
  const users = new Map([
    ...documents.flatMap(({ id, companions }) => companions.map((companion) => [companion, id] as const)),
    ...listTwinOffers(pages, documents).map(
      ({ schemaId, documentIds }) => [schemaId, documentIds.at(-1)] as const,
    ),
  ]);
  // A schema that no document uses yet is offered on the newest one that has no sure kind.
  const unclaimed = documents.findLast(lacksSureKind)?.id;
  const reports = documents.filter(canFail);
  const onlyReport = reports.length === 1 ? reports[0]?.id : undefined;
  const inputs: Listing['inputs'] = {};
  for (const [inputId, members] of groupBy(documents, ({ id }) => getInputId(id))) {
    const [{ id, label, parsed, defines }] = members;
    inputs[inputId] = {
      count: members.length,
      firstId: id,
      firstName: label,
      refusal: parsed.isReadable || parsed.broken ? undefined : parsed.message,
      userId: isKnownFailuresFile(members[0])
        ? onlyReport
        : (users.get(id) ?? (defines && !defines.obstacle ? unclaimed : undefined)),
    };
  }
  return inputs;
}

function toTab(pages: Pages, document: InspectedDocument): Tab {
  const { id, label, verdict } = document;
  const { outcome, mark } = pages.getDocumentPage(document, 'page').summary;
  const inputIds = pages.listSources(documentRoute(id)).map((source) => getInputId(source.id));
  return { id, name: label, verdict, outcome, mark, inputIds };
}

export function toListing({ pages }: Snapshot): Listing {
  const { documents, series } = pages;
  const hasRuns = [...groupBy(documents, getFormatKey)].some(
    ([family, members]) => family && members.length > 1,
  );
  const stated = documents.findLast(({ choices }) => choices.layout)?.choices.layout;
  return {
    count: documents.length,
    tabs: documents.length > MAX_TABS ? [] : documents.map((document) => toTab(pages, document)),
    inputs: summariseInputs(pages),
    series: series.map((one) => ({ route: getHistoryRoute(one), name: one.title })),
    layout: hasRuns
      ? {
          stated,
          found: stated ? [] : [...new Set(series.flatMap(({ layout }) => layout?.patterns ?? []))],
        }
      : undefined,
  };
}
