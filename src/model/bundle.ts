import { shorten } from '../lib/words.ts';
import { type Bytes, hold } from '../lib/bytes.ts';
import type { Answers, NewInput, Provenance } from './input.ts';
import type { SetRoute } from './route.ts';
import type { View } from './view.ts';

export interface BundledDocument {
  bytes: Bytes;
  /** Whether the bytes only say why the document could not be read. */
  isUnreadable?: boolean;
  name?: string;
  provenance?: Provenance;
  /** The kind that the sender chose for an unrecognised document. */
  kind?: string;
  answers?: Answers;
  /** In a set, the places of the documents that are its evidence. */
  partners?: number[];
  /** Whether its series is given with the newest run first. */
  isReversed?: boolean;
}

/** What to show of a bundle's documents. */
export interface Opening {
  /** The first two documents are compared. */
  isComparison?: boolean;
  /** A page about all the documents. Without one, those after the first are its evidence or are compared with it. */
  setPage?: SetRoute;
  view?: View;
}

/** What a link or an HTML file carries. */
export interface Bundle extends Opening {
  documents: BundledDocument[];
}

export interface OpenedBundle extends Opening {
  inputs: NewInput[];
}

export function openBundle({ documents, ...opening }: Bundle): OpenedBundle {
  const evidence = opening.isComparison || opening.setPage ? undefined : [...documents.keys()].slice(1);
  const inputs = documents.map(
    (
      { name = 'shared.json', bytes, provenance, kind, answers, partners, isReversed, isUnreadable },
      place,
    ): NewInput => ({
      path: name,
      content: hold(bytes),
      refusal: isUnreadable
        ? { rule: 'json/syntax', message: shorten(new TextDecoder().decode(bytes), 1000) }
        : undefined,
      provenance,
      choices: { kind, answers, reversesSeries: isReversed },
      partners: (place === 0 ? (partners ?? evidence) : partners)?.map((other) => other - place),
    }),
  );
  return { ...opening, inputs };
}

export function toSetPage(page: unknown, series: unknown): SetRoute | undefined {
  if (page === 'history' && typeof series === 'string' && series !== '') return { page, series };
  return page === undefined ? undefined : { page: 'overview' };
}
