import { isUnwrapped } from '../intake/content.ts';
import { documentBytes, documentText } from '../intake/documents.ts';
import { asObject } from '../lib/json.ts';
import { getOrMake, lazily, onceFor } from '../lib/memo.ts';
import { baseName } from '../lib/paths.ts';
import type { Gathered, OpenDocument, OpenDocuments } from '../model/evidence.ts';
import { OTHER_SCHEMA_FIELD } from '../model/sensitive.ts';
import { findSensitive } from '../privacy/find-sensitive.ts';
import type { Scope } from '../privacy/matcher.ts';
import { withhold } from '../privacy/withhold.ts';
import type { Catalogue } from './catalogue.ts';
import type { IdentifiedDocument } from './inspected.ts';
import { scopeOf } from './schema-privacy.ts';

function toOpenDocument(document: IdentifiedDocument, scope: Scope): OpenDocument | undefined {
  const { id, kind, label, path, choices, editMemory, linkData, provenance, content } = document;
  if (!kind || !content) return undefined;
  const unwrapped = isUnwrapped(content);
  const privateValues = lazily(() => findSensitive(content, scope));
  const open: OpenDocument = {
    id,
    name: baseName(label),
    path,
    choices,
    earlierPartners: [editMemory.partner, ...(linkData.companions ?? [])],
    provenance,
    publicValue: lazily(() => asObject(withhold(content, privateValues(), 'removed'))),
    lacksValues: () =>
      provenance.removed?.includes(OTHER_SCHEMA_FIELD) ||
      privateValues().some(({ field }) => field.isFromSchema),
    bytes: () => (unwrapped ? new TextEncoder().encode(content.text) : documentBytes(content.document)),
    text: () => (unwrapped ? content.text : documentText(content.document)),
    wrapper: content.wrapper && asObject(content.document.value),
    isUnwrapped: unwrapped,
    once: onceFor(() => open),
  };
  return open;
}

const openDocuments = new WeakMap<IdentifiedDocument, OpenDocument | undefined>();

/** Gives the function that lets a document's kind look at the other open documents. */
export function evidenceAmong(
  documents: readonly IdentifiedDocument[],
  catalogue: Catalogue,
): (document: IdentifiedDocument) => Promise<Gathered<unknown>> {
  const toOpen = (document: IdentifiedDocument): OpenDocument | undefined =>
    getOrMake(openDocuments, document, () =>
      // Its schema has not run yet, so all of it is searched by key. Keys from users' schemas are left out: they
      // are common words, and would hide too much.
      toOpenDocument(document, {
        ...scopeOf(document, [''], catalogue),
        keyFields: catalogue.sensitiveFields,
      }),
    );
  const byKind = new Map<string, OpenDocument[]>();
  const open: OpenDocuments = {
    ofKind: (kindId) =>
      getOrMake(byKind, kindId, () =>
        documents.flatMap((document) => (document.kind?.id === kindId && toOpen(document)) || []),
      ),
    once: onceFor(() => open),
  };
  const level = documents.findLast(({ choices }) => choices.level)?.choices.level;
  return async (document) => {
    if (document.kind?.reader?.hasLevels) return { evidence: undefined, level };
    const validator = document.kind?.validator;
    const opened = validator?.gatherEvidence && toOpen(document);
    return (
      (opened && (await validator.gatherEvidence?.(opened, open))) || { evidence: document.defines?.evidence }
    );
  };
}
