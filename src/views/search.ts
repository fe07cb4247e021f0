import { shorten } from '../lib/words.ts';
import { type Destination, toDocument } from '../model/route.ts';
import type { Section } from '../model/section.ts';
import { findRows, normaliseForSearch, parseSearchTerms } from '../tables/arrange.ts';
import { formatField, readCellText } from '../tables/cell-text.ts';
import type { DocumentPage } from './document.ts';

/** A file's name, a row or a field in which a search found something. */
interface Hit {
  section: string;
  label: string;
  /** An excerpt of the value that matched, or empty if the label matched. */
  text: string;
  destination: Destination;
}

export interface SearchResult {
  /** The first documents that have hits, each with its first hits. */
  documents: { id: string; name: string; hits: Hit[]; hitCount: number }[];
  documentCount: number;
  hitCount: number;
}

const HITS_PER_DOCUMENT = 5;
const TEXT_LENGTH = 160;

function excerptAround(text: string, terms: readonly string[]): string {
  const folded = normaliseForSearch(text);
  const at = Math.min(...terms.map((term) => folded.indexOf(term)).filter((index) => index !== -1));
  const start = text.length > TEXT_LENGTH ? Math.max(0, at - TEXT_LENGTH / 4) : 0;
  const excerpt = `${start > 0 ? '…' : ''}${text.slice(start).toWellFormed()}`;
  return shorten(excerpt, TEXT_LENGTH).replace(/\s+/g, ' ');
}

function matchesName({ document: { path, label } }: DocumentPage, terms: readonly string[]): boolean {
  const names = normaliseForSearch(`${path}\n${label}`);
  return terms.every((term) => names.includes(term));
}

/** Yields a function for each hit, so that only listed hits are built. A common word matches most rows. */
function* findHits(page: DocumentPage, terms: readonly string[]): Generator<() => Hit> {
  const { document, sections } = page;
  const { route } = toDocument(document.id);
  const contains = (text: string, term: string): boolean => normaliseForSearch(text).includes(term);
  const toHit = (section: Section, label: string, texts: readonly string[], row?: number): Hit => {
    const rest = terms.filter((term) => !contains(label, term));
    const text = texts.find((value) => rest.some((term) => contains(value, term)));
    return {
      section: section.title,
      label: shorten(label, TEXT_LENGTH),
      text: text === undefined ? '' : excerptAround(text, rest),
      destination: { route, section: section.id, row: row?.toString() },
    };
  };
  if (matchesName(page, terms))
    yield () => ({
      section: 'File',
      label: shorten(document.path, TEXT_LENGTH),
      text: '',
      destination: { route },
    });
  for (const section of sections) {
    const { table, fields = [] } = section;
    if (table) {
      const readCells = (row: number): string[] => table.columns.map((column) => readCellText(column, row));
      for (const row of findRows(table, terms))
        yield () => toHit(section, table.identity(row), readCells(row), row);
    }
    for (const field of fields) {
      const text = formatField(field);
      if (terms.every((term) => contains(text, term))) yield () => toHit(section, field.label, [text]);
    }
  }
}

/** Searches the documents' names, and every row and field of their pages. Documents whose name matches come first. */
export function searchDocuments(
  pages: readonly DocumentPage[],
  search: string,
  maxDocuments: number,
): SearchResult {
  const result: SearchResult = { documents: [], documentCount: 0, hitCount: 0 };
  const terms = parseSearchTerms(search);
  if (terms.length === 0) return result;
  for (const page of new Set([...pages.filter((candidate) => matchesName(candidate, terms)), ...pages])) {
    const hits = [...findHits(page, terms)];
    if (hits.length === 0) continue;
    result.hitCount += hits.length;
    if (++result.documentCount > maxDocuments) continue;
    const { id, label: name } = page.document;
    result.documents.push({
      id,
      name,
      hitCount: hits.length,
      hits: hits.slice(0, HITS_PER_DOCUMENT).map((make) => make()),
    });
  }
  return result;
}
