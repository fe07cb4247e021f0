import { ALL_FORMATS, findFormat, type ListedFormat } from '../formats/list.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { getDocumentText } from '../intake/documents.ts';
import { asList, asObject, asText, getMember, isList } from '../lib/json.ts';
import { toPath, valueAt } from '../lib/pointer.ts';
import { type SensitiveValue, UNREAD_FIELDS } from '../model/sensitive.ts';
import { valueWithRepeats, withoutRepeatSuffix } from '../privacy/repeated-keys.ts';
import {
  buildTree,
  isDeleted,
  isWithheldWhole,
  replaceValues,
  type TreeNode,
} from '../privacy/value-tree.ts';
import { Recording } from './recording.ts';

// A shared test run or scan holds only what its format's code reads. No format lists that: its code is run on a
// recording of the document.

const isContainer = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** A reader may hand on a part of the document as it is, for the page to show whole. */
function readWhole(value: unknown, seen = new Set<unknown>()): void {
  if (!isContainer(value) || seen.has(value)) return;
  seen.add(value);
  for (const member of Object.values(value)) readWhole(member, seen);
}

/** Does all that the recipient's copy will be needed for. */
function readAsRecipient(
  value: unknown,
  format: ListedFormat,
  { problems, verdict }: InspectedDocument,
): void {
  findFormat([format], value);
  readWhole(format.loaded?.read(value));
  for (const { target } of problems) valueAt(value, target);
  for (const check of Object.values(format.loaded?.rules ?? {}))
    try {
      Array.from(check(value as never));
    } catch (error) {
      // A rule trusts the schema's types, so it can throw on an invalid document.
      if (verdict !== 'invalid') throw error;
    }
}

/** False under a user's schema and for plain JSON, whose pages show the whole document. */
export const isSharedAsRead = ({ kind, definition, detected }: InspectedDocument): boolean =>
  !definition && detected?.match === 'common' && kind?.id === detected.kind.id;

/** One node for all the members that are deleted, since `dropUnread` leaves no other value to add to it. */
const DELETED: TreeNode = Object.freeze({ value: { field: UNREAD_FIELDS } });
/** A list's item and a key that was looked for must stay, so only a text there is written over. */
const OVERWRITTEN = { field: { ...UNREAD_FIELDS, keepsKey: true } };

/** What an XML document's value does not hold: a DTD, an instruction, or a comment before or after the root. */
const XML_ASIDE = /^\s*(?:<\?xml\s[^>]*>\s*)?<!|<\?(?!xml\s)|-->$/;

/** The members of a document that nothing reads. A large report has millions, so they are a tree and have no pointers. */
export interface Unread {
  tree: TreeNode;
  count: number;
  /** The distinct keys of those members, as they are written. */
  keys: Set<string>;
}

/**
 * Finds the members of a test run or a scan that neither its format's code reads nor its schema requires. Those that are
 * private anyway are not listed.
 * @param sensitive its sensitive values. If a mask hides the `{0}` of a message, the argument for it is no longer read.
 */
export function findUnread(document: InspectedDocument, sensitive: readonly SensitiveValue[]): Unread {
  const unread: Unread = { tree: {}, count: 0, keys: new Set() };
  const { content } = document;
  const format = content && isSharedAsRead(document) && findFormat(ALL_FORMATS, content.value);
  if (!format || !format.loaded) return unread;
  const masked = sensitive.filter(({ maskedText }) => maskedText !== undefined);
  const root = replaceValues(valueWithRepeats(content), masked, undefined);
  if (!isContainer(root)) return unread;
  const { schema } = format.loaded.schema;

  const mark = (node: TreeNode, name: string): TreeNode => {
    unread.count++;
    unread.keys.add(name);
    return node;
  };
  /** Gives the tree of what is unread in an object or a list, if anything is. `name` is its key, or its list's. */
  const visit = (
    container: Record<string, unknown>,
    name: string,
    recording: Recording | undefined,
    subschema: unknown,
    known: TreeNode | undefined,
  ): TreeNode | undefined => {
    const reference = asText(getMember(subschema, '$ref'));
    const { required, properties, additionalProperties, items } = asObject(
      reference ? valueAt(schema, reference.slice(1)) : subschema,
    );
    const isRequired = (key: string): boolean => asList(required).includes(key);
    const isNeeded = (key: string): boolean =>
      isList(container) || recording?.uses[key] !== undefined || isRequired(key);
    const keys = Object.keys(container);
    // Code that lists an object's keys and reads none may be asking whether the object is empty.
    const sample = recording?.isListed && !keys.some(isNeeded) ? keys[0] : undefined;
    let below: TreeNode['below'];
    for (const key of keys) {
      const inner = known?.below?.get(key);
      if (inner?.value && isWithheldWhole(inner.value)) continue;
      const value = container[key];
      const use = recording?.uses[key];
      const written = withoutRepeatSuffix(key);
      const ownName = isList(container) || key === '#text' ? name : written;
      let node: TreeNode | undefined;
      if (!isNeeded(written) && key !== sample) node = mark(DELETED, ownName);
      else if (isContainer(value)) {
        if (isList(value) && value.length === 0) continue;
        const described = isList(container)
          ? items
          : (getMember(properties, written) ?? additionalProperties);
        node = visit(value, ownName, typeof use === 'object' ? use : undefined, described, inner);
      } else if (typeof value === 'string' && value !== '' && use !== 'read' && !isRequired(key))
        node = mark({ value: OVERWRITTEN }, ownName);
      if (node) (below ??= new Map()).set(key, node);
    }
    return below && { below };
  };

  const recording = new Recording(root);
  readAsRecipient(recording.proxy, format, document);
  unread.tree = visit(root, '', recording, schema, buildTree(sensitive)) ?? {};
  if (format.xmlRoots && XML_ASIDE.test(getDocumentText(content.document)))
    (unread.tree.below ??= new Map()).set('#aside', mark(DELETED, 'comment'));
  return unread;
}

/** Drops the values that are in unread members. An unread text that is only written over keeps its masked key. */
export function dropUnread(values: readonly SensitiveValue[], { tree }: Unread): SensitiveValue[] {
  return values.filter(({ pointer, maskedKey }) => {
    let node: TreeNode | undefined = tree;
    for (const key of toPath(pointer)) if (!node?.value) node = node?.below?.get(key);
    return !node?.value || (maskedKey !== undefined && !isDeleted(node));
  });
}
