import { isUnwrapped } from '../intake/content.ts';
import { ownBytes, ownText } from '../intake/documents.ts';
import { asObject, type JsonObject } from '../lib/json.ts';
import { getOrMake, onceFor } from '../lib/memo.ts';
import type { Gathered, OpenDocument, OpenDocuments } from '../model/evidence.ts';
import { findSensitive } from '../privacy/matcher.ts';
import { withhold } from '../privacy/withhold.ts';
import { Catalogue } from './catalogue.ts';
import type { IdentifiedDocument } from './inspected.ts';

function toOpenDocument(document: IdentifiedDocument, catalogue: Catalogue): OpenDocument | undefined {
  const { id, kind, name, path, choices, provenance, content } = document;
  if (!kind || !content) return undefined;
  const unwrapped = isUnwrapped(content);
  // Its schema has not run yet, so nothing in it is vouched for.
  const publicValue = (): JsonObject =>
    asObject(withhold(content, findSensitive(content, catalogue.scopeOf(kind, [''])), 'removed'));
  const open: OpenDocument = {
    id,
    kindId: kind.id,
    name,
    path,
    choices,
    provenance,
    publicValue: () => open.once(publicValue),
    bytes: () => (unwrapped ? new TextEncoder().encode(content.text) : ownBytes(content.document)),
    text: () => (unwrapped ? content.text : ownText(content.document)),
    wrapper: content.wrapper && asObject(content.document.value),
    isUnwrapped: unwrapped,
    once: onceFor(() => open),
  };
  return open;
}

/** Lets each document's kind look at the other open documents. */
export class EvidenceGatherer {
  readonly #catalogue: Catalogue;
  readonly #openDocuments = new WeakMap<IdentifiedDocument, OpenDocument | undefined>();

  constructor(catalogue: Catalogue) {
    this.#catalogue = catalogue;
  }

  toOpen = (document: IdentifiedDocument): OpenDocument | undefined =>
    getOrMake(this.#openDocuments, document, () => toOpenDocument(document, this.#catalogue));

  /** Gives the function that gathers the evidence for one of these documents. */
  among(
    documents: readonly IdentifiedDocument[],
  ): (document: IdentifiedDocument) => Promise<Gathered<unknown>> {
    const { toOpen } = this;
    const byKind = new Map<string, OpenDocument[]>();
    const open: OpenDocuments = {
      ofKind: (kindId) =>
        getOrMake(byKind, kindId, () =>
          documents.flatMap((own) => (own.kind?.id === kindId && toOpen(own)) || []),
        ),
      once: onceFor(() => open),
    };
    return async (document) => {
      const { defines, definition } = document;
      if (defines) return defines.gathered;
      if (definition) return { evidence: undefined, partners: definition.sources };
      const validator = document.kind?.validator;
      const own = validator?.gatherEvidence && toOpen(document);
      return (own && (await validator.gatherEvidence?.(own, open))) || { evidence: undefined };
    };
  }
}
