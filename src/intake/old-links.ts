import { toFileData } from '../lib/bytes.ts';
import { parentPointer } from '../lib/pointer.ts';
import type { Bundle, BundledDocument } from '../model/bundle.ts';
import { PLAIN_KIND } from '../model/input.ts';
import { isSetPage } from '../model/route.ts';
import type { Section, Table } from '../model/section.ts';
import { filterWords, isDefaultView, parseView, tableView, type View } from '../model/view.ts';
import { readInput } from './documents.ts';
import type { Recogniser } from './log-text.ts';

// Upgrades the links and HTML files of earlier releases as they are read. No other code knows what those releases did.

/**
 * Test runs and scans were once shown as plain JSON, and today's links name their kind. So a link that arranges the
 * tables of such a report without naming a kind means the plain tables.
 */
export async function upgradeBundle(bundle: Bundle, recogniser: Recogniser): Promise<Bundle> {
  const { route, view = {}, documents } = bundle;
  if (isSetPage(route) || isDefaultView(view)) return bundle;
  const upgrade = async (document: BundledDocument): Promise<BundledDocument> => {
    const hasSchema = route.type === 'document' ? documents.length > 1 : document.companions?.length;
    if (document.kind || hasSchema) return document;
    const [parsed] = (await readInput(toFileData(document.bytes), recogniser)).documents;
    const wasPlain = parsed?.isReadable && recogniser.match(parsed.value) === 'common';
    return wasPlain ? { ...document, kind: PLAIN_KIND } : document;
  };
  return { ...bundle, documents: await Promise.all(documents.map(upgrade)) };
}

/** The words that the Evidence column of redundant packages once had, and those that the same rows have now. */
const EVIDENCE_WORDS = new Map([
  ['safe', ['same ebuild']],
  ['identical, unread', ['same ebuild']],
  ['check finding', ['differs, read']],
  ['unchecked', ['differs, unread', 'not compared']],
]);

function upgradeEvidenceFilter(view: View): View {
  const arranged = tableView(view, 'redundant');
  const words = filterWords(arranged, 'removal').flatMap((word) => EVIDENCE_WORDS.get(word) ?? word);
  const filters = { ...arranged.filters, removal: [...new Set(words)] };
  return { ...view, tables: { ...view.tables, redundant: { ...arranged, filters } } };
}

/** The numbers of the rows that a joined table took from the table of this id. */
function findJoinedRows(joined: Table, formerId: string): string[] {
  const list = formerId.replace(/^(list|map):/, '');
  return Array.from({ length: joined.size }, (_, row) => row)
    .filter((row) => parentPointer(joined.pointer(row) ?? '') === list)
    .map(String);
}

/** Plain lists of one sort of record once had a table each, and now share the table `joined`. */
function upgradeJoinedTables(view: View, sections: readonly Section[]): View {
  const joined = sections.find(({ id }) => id === 'joined')?.table;
  const formerId = [view.section ?? '', ...Object.keys(view.tables ?? {})].find(
    (id) => joined && findJoinedRows(joined, id).length > 0,
  );
  if (!joined || !formerId) return view;
  const [rows, arranged] = [findJoinedRows(joined, formerId), tableView(view, formerId)];
  const open = arranged.open?.flatMap((row) => rows[Number(row)] ?? []);
  return {
    ...view,
    ...(view.section === formerId && { section: 'joined', row: rows[Number(view.row)] }),
    tables: { ...view.tables, [formerId]: {}, joined: { ...arranged, open } },
  };
}

/** A section that is gone, the sections that took its place, and whether those have the same rows. */
const SUCCESSORS: readonly { former: RegExp; ids: readonly string[]; hasSameRows?: boolean }[] = [
  // A log's page once listed its lines as documents.
  { former: /^documents$/, ids: ['lines-1'], hasSameRows: true },
  // A comparison once had its failures and fixes in one table.
  { former: /^subjects$/, ids: ['new-failures', 'fixes', 'old-failures'] },
  // The overview once listed the documents of a series again, by kind and by run.
  { former: /./, ids: ['history'] },
];

function upgradeSection(view: View, sections: readonly Section[]): View {
  const has = (id: string | undefined): boolean => sections.some((section) => section.id === id);
  const { section = '' } = view;
  const successor = SUCCESSORS.find(({ former, ids }) => former.test(section) && ids.some(has));
  return has(section) || !successor
    ? view
    : { ...view, section: successor.ids.find(has), row: successor.hasSameRows ? view.row : undefined };
}

/** A link's view, in terms of the sections that its page has today. */
export function upgradeView(view: View, sections: readonly Section[]): View {
  const upgraded = upgradeSection(upgradeJoinedTables(upgradeEvidenceFilter(view), sections), sections);
  return { ...parseView(upgraded), ...(view.title && { title: view.title }) };
}
