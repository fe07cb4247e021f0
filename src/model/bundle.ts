import { type Bytes, toFileData } from '../lib/bytes.ts';
import { shorten } from '../lib/words.ts';
import type { CarriedAttachments } from './attachment-file.ts';
import type { Answers, NewInput, Provenance } from './input.ts';
import type { Level } from './level.ts';
import type { Placement } from './placement.ts';
import { isSetPage, type Route } from './route.ts';
import type { View } from './view.ts';

/** In `companions`, means that the sender rejected the guessed partner. */
export const NO_PARTNER = -1;

export interface BundledDocument {
  bytes: Bytes;
  /** True if the document was unreadable, and the bytes are only the message that says why. */
  isUnreadable?: boolean;
  name?: string;
  provenance?: Provenance;
  /** The kind that the sender chose for the document. */
  kind?: string;
  answers?: Answers;
  /** In a set, the indexes of the documents that are this document's evidence and schemas. */
  companions?: number[];
  /** True if the document's series has its newest run first. Only bundles without placements use this. */
  isReversed?: boolean;
  placement?: Placement;
  aliases?: number[];
  attachments?: CarriedAttachments;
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
  // If the bundle does not say how its runs are grouped, each document is one run, in the order given.
  const hasRunPerDocument =
    isSetPage(opening.route) && !layout && !documents.some(({ placement }) => placement);
  // In a link to one document, all further documents are companions of the first.
  const others = opening.route.type === 'document' ? [...documents.keys()].slice(1) : undefined;
  const inputs = documents.map((document, index): NewInput => {
    const {
      name = 'shared.json',
      bytes,
      provenance,
      kind,
      answers,
      companions,
      placement,
      aliases,
    } = document;
    return {
      path: name,
      content: toFileData(bytes),
      refusal: document.isUnreadable
        ? { rule: 'json/syntax', message: shorten(new TextDecoder().decode(bytes), 1000) }
        : undefined,
      provenance,
      choices: {
        kind,
        answers,
        reversesSeries: document.isReversed,
        layout,
        level,
        partner: companions?.includes(NO_PARTNER) ? null : undefined,
      },
      linkData: {
        placement: hasRunPerDocument ? { run: index } : placement && { ...placement, layout },
        aliases,
        attachments: document.attachments ?? {},
      },
      companions: (index === 0 ? (companions ?? others) : companions)?.map((other) => other - index),
    };
  });
  return { ...opening, ...(title && { view: { ...opening.view, title } }), inputs };
}
