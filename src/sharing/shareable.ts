import { hidesOutcome, findSensitiveValues, getVisibleValue } from '../inspection/present.ts';
import type { BundledDocument } from '../model/bundle.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { maskName } from '../inspection/schema-privacy.ts';
import { type Content, isUnwrapped } from '../intake/content.ts';
import { getLocation, getDocumentBytes, getDocumentText } from '../intake/documents.ts';
import { removeColourCodes } from '../lib/colour-codes.ts';
import { toPlainText } from '../lib/json.ts';
import { groupBy, isOneOf, sum } from '../lib/lists.ts';
import { getOrCreate, lazily } from '../lib/memo.ts';
import { baseName } from '../lib/paths.ts';
import { toPath, valueAt } from '../lib/pointer.ts';
import { CUSTOM_KIND, PLAIN_KIND } from '../model/input.ts';
import {
  CREDENTIALS,
  OUTCOME_FIELDS,
  REMOVED,
  UNREAD_FIELDS,
  type Disclosure,
  type Privacy,
  type SensitiveValue,
} from '../model/sensitive.ts';
import { redact } from '../privacy/redact.ts';
import { buildTree, copyWithTree, type TreeNode } from '../privacy/value-tree.ts';
import { findSensitiveInWrapper } from '../privacy/wrapper.ts';
import { dropUnread, findUnread, type Unread } from './unread.ts';

/** One sensitive field, and how often it was found. */
export interface FoundField {
  label: string;
  privacy: Privacy;
  /** True if only a part of a text is written over, as for a credential. */
  isMasked: boolean;
  count: number;
  /** For the sender to review: the distinct values of a verbatim field, in full. */
  texts: string[];
  /** For credentials and unread fields, the distinct keys that have them. */
  keys: string[];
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
    isMasked: same.every(({ isMasked }) => isMasked),
    count: sum(same.map(({ count }) => count)),
    texts: [...new Set(same.flatMap(({ texts }) => texts))],
    keys: [...new Set(same.flatMap(({ keys }) => keys))],
  }));
}

/** Only colours are dropped. Other terminal codes can contain an address, which the sender must see. */
// oxlint-disable-next-line no-control-regex
const COLOUR_CODE = /\x1b\[[\d;]*m/g;

/** A key as its document writes it, without the marks that reading XML or a repeated key adds. */
const formatKey = (key: string): string => key.replace(/^[@#]|[\0\n][^]*/g, '');

/** The last key of a pointer, or the tag of an XML element for its text. */
const getLastKey = (pointer: string): string =>
  toPath(pointer).findLast((step) => !/^(\d+|#text)$/.test(step)) ?? '';

const listKeys = (keys: Iterable<string>): string[] =>
  [...new Set(Array.from(keys, formatKey))].filter(Boolean);

function listUnreadFields({ count, keys }: Unread): FoundField[] {
  const { label, privacy } = UNREAD_FIELDS;
  return count > 0 ? [{ label, privacy, isMasked: false, count, texts: [], keys: listKeys(keys) }] : [];
}

/** Groups the values by field. `show` gives a verbatim value as it will leave. */
function listFields(
  values: readonly SensitiveValue[],
  show: (value: SensitiveValue) => unknown,
): FoundField[] {
  return [...groupBy(values, ({ field }) => field.label)].map(([label, same]) => {
    const { id, privacy } = same[0].field;
    const toText = (value: SensitiveValue): string =>
      removeColourCodes(toPlainText(show(value)), COLOUR_CODE).trimEnd();
    return {
      label,
      privacy,
      isMasked: same.every(({ maskedText, maskedKey }) => (maskedText ?? maskedKey) !== undefined),
      count: same.length,
      texts: privacy === 'verbatim' ? [...new Set(same.map(toText))] : [],
      keys: id === CREDENTIALS.id ? listKeys(same.map(({ pointer }) => getLastKey(pointer))) : [],
    };
  });
}

/** A wrapper's seal covers the bytes inside it, so a document with removals is shared without its wrapper. */
function buildRedactedText(content: Content, values: readonly SensitiveValue[], unread?: TreeNode): string {
  const { syntax } = content.document;
  if (syntax)
    return syntax.write(copyWithTree(content.value, buildTree(values, unread), REMOVED, { deletes: true }));
  return redact(isUnwrapped(content) ? content.text : getDocumentText(content.document), values, unread);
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
  const sensitive = findSensitiveValues(inspected);
  const unread = findUnread(inspected, sensitive);
  const losesUnread = unread.count > 0 && !disclosure.private;
  const inContent = losesUnread ? dropUnread(sensitive, unread) : sensitive;
  const found = [...inContent, ...(content ? findSensitiveInWrapper(content, scope) : [])];
  const removed = found.filter(isRemoved);
  const isChanged = losesUnread || removed.length > 0;
  const lostSeal = isChanged && gathered.isSealed ? inspected.kind?.validator.seal : undefined;
  const removedIds = [
    ...(provenance.removed ?? []),
    ...removed.map(({ field }) => field.id),
    ...(losesUnread ? [UNREAD_FIELDS.id] : []),
    ...(lostSeal ? [lostSeal.id] : []),
    ...(hidesOutcome(inspected, disclosure) ? [OUTCOME_FIELDS.id] : []),
  ];
  const visible = lazily(() => getVisibleValue(inspected, { ...disclosure, verbatim: true }));
  // The earlier value of a repeated key is not in the visible value.
  const show = ({ pointer, value }: SensitiveValue): unknown => valueAt(visible(), pointer) ?? value;
  // Folders would reveal the sender's paths, and the bytes are no longer gzipped.
  const name = baseName(inspected.path).replace(/\.gz$/i, '');
  return {
    document: {
      bytes:
        content && isChanged
          ? new TextEncoder().encode(
              buildRedactedText(content, inContent.filter(isRemoved), losesUnread ? unread.tree : undefined),
            )
          : getDocumentBytes(located),
      name: disclosure.private ? name : maskName(name, scope),
      provenance: { ...provenance, removed: [...new Set(removedIds)] },
      kind: chooseLinkKind(inspected),
      answers: lostSeal ? undefined : gathered.answers,
    },
    isUnreadable: !content,
    fields: [...listFields(found, show), ...listUnreadFields(unread)],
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
