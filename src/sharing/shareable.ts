import { hidesOutcome, findSensitiveValues } from '../inspection/present.ts';
import type { BundledDocument } from '../model/bundle.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { isUnwrapped } from '../intake/content.ts';
import { getLocation, getDocumentBytes, getDocumentText } from '../intake/documents.ts';
import { toPlainText } from '../lib/json.ts';
import { groupBy, isOneOf, sum } from '../lib/lists.ts';
import { getOrCreate } from '../lib/memo.ts';
import { baseName } from '../lib/paths.ts';
import { CUSTOM_KIND, PLAIN_KIND } from '../model/input.ts';
import { OUTCOME_FIELDS, type Disclosure, type Privacy } from '../model/sensitive.ts';
import type { SensitiveValue } from '../privacy/matcher.ts';
import { redact } from '../privacy/redact.ts';
import { findSensitiveInWrapper } from '../privacy/wrapper.ts';

/** One sensitive field, and how often it was found. */
export interface FoundField {
  label: string;
  privacy: Privacy;
  count: number;
  /** The distinct values of a verbatim field, in full, for the sender to review. */
  texts: string[];
}

/** A document prepared for sharing. */
export interface Shareable {
  /** Absent for unreadable text, unless the user shares private values: its private fields cannot be found. */
  document?: BundledDocument;
  isUnreadable: boolean;
  fields: FoundField[];
  /** Warns the sender that a removal breaks a seal, or that private fields may have been missed. */
  warnings: string[];
  /** True if anything was removed. */
  isChanged: boolean;
}

/** Merges the fields that have the same label, from several paths or documents. */
export function mergeFields(fields: readonly FoundField[]): FoundField[] {
  return [...groupBy(fields, ({ label }) => label)].map(([label, same]) => ({
    label,
    privacy: same[0].privacy,
    count: sum(same.map(({ count }) => count)),
    texts: [...new Set(same.flatMap(({ texts }) => texts))],
  }));
}

/** Only colours are dropped. Other terminal codes can contain an address, which the sender must see. */
// oxlint-disable-next-line no-control-regex
const COLOUR_CODE = /\x1b\[[\d;]*m/g;

function toFoundField({ field: { label, privacy }, value }: SensitiveValue): FoundField {
  const texts = privacy === 'verbatim' ? [toPlainText(value).replace(COLOUR_CODE, '').trimEnd()] : [];
  return { label, privacy, count: 1, texts };
}

/** The kind to name in a link, if the recipient could otherwise detect a different kind. */
function chooseLinkKind(inspected: InspectedDocument): string | undefined {
  const { kind, definition, basis, detected, privateValues } = inspected;
  if (definition) return detected && detected.match !== 'partial' ? CUSTOM_KIND : undefined;
  // A user's schema can make private the very keys by which the kind is detected.
  if (kind && privateValues.some(({ field }) => field.isFromSchema) && basis !== 'partial') return kind.id;
  return isOneOf(['choice', 'schema', 'common'], basis) ? (kind?.id ?? PLAIN_KIND) : undefined;
}

function makeShareable(inspected: InspectedDocument, disclosure: Disclosure): Shareable {
  const { content, scope, provenance, gathered } = inspected;
  const located = getLocation(inspected.parsed);
  if (!located || (!content && !disclosure.private))
    return { isUnreadable: true, fields: [], warnings: [], isChanged: false };

  const isRemoved = ({ field }: SensitiveValue): boolean => !disclosure[field.privacy];
  const inContent = findSensitiveValues(inspected);
  const found = [...inContent, ...(content ? findSensitiveInWrapper(content, scope) : [])];
  const removed = found.filter(isRemoved);
  const isChanged = removed.length > 0;
  const lostSeal = isChanged && gathered.isSealed ? inspected.kind?.validator.seal : undefined;
  const removedIds = [
    ...(provenance.removed ?? []),
    ...removed.map(({ field }) => field.id),
    ...(lostSeal ? [lostSeal.id] : []),
    ...(hidesOutcome(inspected, disclosure) ? [OUTCOME_FIELDS.id] : []),
  ];
  // A wrapper's seal covers the bytes inside it, so a document with removals is shared without its wrapper.
  const text = (): string => (content && isUnwrapped(content) ? content.text : getDocumentText(located));
  return {
    document: {
      bytes: isChanged
        ? new TextEncoder().encode(redact(text(), inContent.filter(isRemoved), content?.document.syntax))
        : getDocumentBytes(located),
      // Folders would reveal the sender's paths, and the bytes are no longer gzipped.
      name: baseName(inspected.path).replace(/\.gz$/i, ''),
      provenance: { ...provenance, removed: [...new Set(removedIds)] },
      kind: chooseLinkKind(inspected),
      answers: lostSeal ? undefined : gathered.answers,
    },
    isUnreadable: !content,
    fields: mergeFields(found.map(toFoundField)),
    warnings: [...(lostSeal ? [lostSeal.warning] : []), ...inspected.privacyWarnings],
    isChanged,
  };
}

/** An HTML file's documents and its list of hashes need the same copies. They are large, so the cache is weak. */
const cache = new WeakMap<InspectedDocument, Map<string, WeakRef<Shareable>>>();

/** Prepares a document for sharing: its original bytes, or its text in UTF-8 if anything had to be removed. */
export function toShareable(inspected: InspectedDocument, disclosure: Disclosure): Shareable {
  const byDisclosure = getOrCreate(cache, inspected, () => new Map<string, WeakRef<Shareable>>());
  const key = JSON.stringify(disclosure);
  const shareable = byDisclosure.get(key)?.deref() ?? makeShareable(inspected, disclosure);
  byDisclosure.set(key, new WeakRef(shareable));
  return shareable;
}
