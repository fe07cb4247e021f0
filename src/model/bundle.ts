import { type Bytes, toFileData } from '../lib/bytes.ts';
import { shorten } from '../lib/words.ts';
import type { Answers, NewInput, Provenance } from './input.ts';
import type { Level } from './level.ts';
import type { Placement } from './placement.ts';
import { isSetPage, type Route } from './route.ts';
import type { View } from './view.ts';

/** In `companions`, means that the sender rejected the guessed partner. */
export const NO_PARTNER = -1;

export interface BundledDocument {
  bytes: Bytes;
  /** Whether the bytes only say why the document could not be read. */
  isUnreadable?: boolean;
  name?: string;
  provenance?: Provenance;
  /** The kind that it has by the sender's choice. */
  kind?: string;
  answers?: Answers;
  /** In a set, the indexes of its evidence and its schemas. */
  companions?: number[];
  /** Whether its series is given with the newest run first. Only bundles without placements say so. */
  isReversed?: boolean;
  placement?: Placement;
  aliases?: number[];
}

/** What to show of a bundle's documents. */
export interface Opening {
  route: Route<number>;
  view?: View;
}

/** What a link or an HTML file carries. */
export interface Bundle extends Opening {
  documents: BundledDocument[];
  layout?: string;
  level?: Level;
  title?: string;
}

export interface OpenedBundle extends Opening {
  inputs: NewInput[];
}

export function openBundle({ documents, layout, level, title, ...opening }: Bundle): OpenedBundle {
  // A set that says nothing of its runs has a run in each document, in their order.
  const isPlain = isSetPage(opening.route) && !layout && !documents.some(({ placement }) => placement);
  // In a link to one document, all the others belong to that one.
  const others = opening.route.type === 'document' ? [...documents.keys()].slice(1) : undefined;
  const inputs = documents.map(
    (
      {
        name = 'shared.json',
        bytes,
        provenance,
        kind,
        answers,
        companions,
        isReversed,
        isUnreadable,
        placement,
        aliases,
      },
      index,
    ): NewInput => ({
      path: name,
      content: toFileData(bytes),
      refusal: isUnreadable
        ? { rule: 'json/syntax', message: shorten(new TextDecoder().decode(bytes), 1000) }
        : undefined,
      provenance,
      choices: {
        kind,
        answers,
        reversesSeries: isReversed,
        layout,
        level,
        partner: companions?.includes(NO_PARTNER) ? null : undefined,
      },
      linkData: {
        placement: isPlain ? { run: index } : placement && { ...placement, layout },
        aliases,
      },
      companions: (index === 0 ? (companions ?? others) : companions)?.map((other) => other - index),
    }),
  );
  return { ...opening, ...(title && { view: { ...opening.view, title } }), inputs };
}
