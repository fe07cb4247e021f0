import { isUnwrapped } from '../intake/content.ts';
import { getDocumentBytes, getDocumentText } from '../intake/documents.ts';
import { asObject } from '../lib/json.ts';
import { getOrCreate, lazily, createOnce } from '../lib/memo.ts';
import { baseName } from '../lib/paths.ts';
import type { Gathered, OpenDocument, OpenDocuments } from '../model/evidence.ts';
import { OTHER_SCHEMA_FIELD } from '../model/sensitive.ts';
import { findCredentials } from '../privacy/find-in-texts.ts';
import { findSensitive, type PrivacyScope } from '../privacy/find-sensitive.ts';
import { withhold } from '../privacy/withhold.ts';
import type { Catalogue } from './catalogue.ts';
import type { IdentifiedDocument } from './inspected.ts';
import { buildPrivacyScope } from './schema-privacy.ts';

function toOpenDocument(document: IdentifiedDocument, scope: PrivacyScope): OpenDocument | undefined {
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
    publicValue: lazily(() =>
      asObject(
        withhold(
          content,
          [...privateValues(), ...findCredentials(content, scope.maskPrivateTexts)],
          'removed',
        ),
      ),
    ),
    lacksValues: () =>
      provenance.removed?.includes(OTHER_SCHEMA_FIELD) ||
      privateValues().some(({ field }) => field.isFromSchema),
    bytes: () => (unwrapped ? new TextEncoder().encode(content.text) : getDocumentBytes(content.document)),
    text: () => (unwrapped ? content.text : getDocumentText(content.document)),
    wrapper: content.wrapper && asObject(content.document.value),
    isUnwrapped: unwrapped,
    once: createOnce(() => open),
  };
  return open;
}

const openDocuments = new WeakMap<IdentifiedDocument, OpenDocument | undefined>();

/** Gives the function that lets a document's kind look at the other open documents. */
export function createEvidenceGatherer(
  documents: readonly IdentifiedDocument[],
  catalogue: Catalogue,
): (document: IdentifiedDocument) => Promise<Gathered<unknown>> {
  const toOpen = (document: IdentifiedDocument): OpenDocument | undefined =>
    getOrCreate(openDocuments, document, () =>
      // Its schema has not run yet, so all of it is searched by key. Keys from users' schemas are left out: they
      // are common words, and would hide too much.
      toOpenDocument(document, {
        ...buildPrivacyScope(document, [''], catalogue),
        keyFields: catalogue.sensitiveFields,
      }),
    );
  const byKind = new Map<string, OpenDocument[]>();
  const open: OpenDocuments = {
    ofKind: (kindId) =>
      getOrCreate(byKind, kindId, () =>
        documents.flatMap((document) => (document.kind?.id === kindId && toOpen(document)) || []),
      ),
    once: createOnce(() => open),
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
