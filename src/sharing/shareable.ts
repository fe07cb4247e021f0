import { hidesOutcome, sensitiveValuesOf } from '../inspection/present.ts';
import type { BundledDocument } from '../model/bundle.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { isUnwrapped } from '../intake/content.ts';
import { locatedPart, documentBytes, documentText } from '../intake/documents.ts';
import { plainText } from '../lib/json.ts';
import { groupBy, isOneOf, sum } from '../lib/lists.ts';
import { getOrMake } from '../lib/memo.ts';
import { baseName } from '../lib/paths.ts';
import { CUSTOM_KIND, PLAIN_KIND } from '../model/input.ts';
import { OUTCOME_FIELDS, type Disclosure, type Privacy } from '../model/sensitive.ts';
import type { SensitiveValue } from '../privacy/matcher.ts';
import { redact } from '../privacy/redact.ts';
import { sensitiveInWrapper } from '../privacy/wrapper.ts';

/** The sensitive fields of one sort that a document has. */
export interface FoundField {
  label: string;
  privacy: Privacy;
  count: number;
  /** The different values of a verbatim field, whole, for the sender to read. */
  texts: string[];
}

export interface Shareable {
  /** It is absent for unreadable text without the opt-in, since nobody can tell what in that is private. */
  document?: BundledDocument;
  isUnreadable: boolean;
  fields: FoundField[];
  /** What the sender should know: that the removal breaks a seal, or that private fields may have been missed. */
  warnings: string[];
  /** Whether anything was taken out. */
  isChanged: boolean;
}

/** Gives one entry for each label, which several paths and documents may share. */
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
  const texts = privacy === 'verbatim' ? [plainText(value).replace(COLOUR_CODE, '').trimEnd()] : [];
  return { label, privacy, count: 1, texts };
}

/** The kind to name in a link, where the recipient might take another from the document's text. */
function kindToTell({
  kind,
  definition,
  basis,
  detected,
  privateValues,
}: InspectedDocument): string | undefined {
  if (definition) return detected && detected.match !== 'partial' ? CUSTOM_KIND : undefined;
  // A user's schema can make private the very keys that tell a kind.
  if (kind && privateValues.some(({ field }) => field.isFromSchema) && basis !== 'partial') return kind.id;
  return isOneOf(['choice', 'schema', 'common'], basis) ? (kind?.id ?? PLAIN_KIND) : undefined;
}

function makeShareable(inspected: InspectedDocument, disclosure: Disclosure): Shareable {
  const { content, scope, provenance, gathered } = inspected;
  const located = locatedPart(inspected.parsed);
  if (!located || (!content && !disclosure.private))
    return { isUnreadable: true, fields: [], warnings: [], isChanged: false };

  const isRemoved = ({ field }: SensitiveValue): boolean => !disclosure[field.privacy];
  const inContent = sensitiveValuesOf(inspected);
  const found = [...inContent, ...(content ? sensitiveInWrapper(content, scope) : [])];
  const removed = found.filter(isRemoved);
  const isChanged = removed.length > 0;
  const lostSeal = isChanged && gathered.isSealed ? inspected.kind?.validator.seal : undefined;
  const removedIds = [
    ...(provenance.removed ?? []),
    ...removed.map(({ field }) => field.id),
    ...(lostSeal ? [lostSeal.id] : []),
    ...(hidesOutcome(inspected, disclosure) ? [OUTCOME_FIELDS.id] : []),
  ];
  // A wrapper vouches for the bytes inside it, so a document that loses some leaves without its wrapper.
  const text = (): string => (content && isUnwrapped(content) ? content.text : documentText(located));
  return {
    document: {
      bytes: isChanged
        ? new TextEncoder().encode(redact(text(), inContent.filter(isRemoved), content?.document.syntax))
        : documentBytes(located),
      // The folders say where the sender keeps things, and the bytes are no longer gzipped.
      name: baseName(inspected.path).replace(/\.gz$/i, ''),
      provenance: { ...provenance, removed: [...new Set(removedIds)] },
      kind: kindToTell(inspected),
      answers: lostSeal ? undefined : gathered.answers,
    },
    isUnreadable: !content,
    fields: mergeFields(found.map(toFoundField)),
    warnings: [...(lostSeal ? [lostSeal.warning] : []), ...inspected.privacyWarnings],
    isChanged,
  };
}

/** A file's documents and its list of hashes need the same copies. They are large, so they last only while one is held. */
const made = new WeakMap<InspectedDocument, Map<string, WeakRef<Shareable>>>();

/** A document as it may leave: its own bytes, or its text in UTF-8 if anything had to be taken out. */
export function toShareable(inspected: InspectedDocument, disclosure: Disclosure): Shareable {
  const byDisclosure = getOrMake(made, inspected, () => new Map<string, WeakRef<Shareable>>());
  const key = JSON.stringify(disclosure);
  const shareable = byDisclosure.get(key)?.deref() ?? makeShareable(inspected, disclosure);
  byDisclosure.set(key, new WeakRef(shareable));
  return shareable;
}
