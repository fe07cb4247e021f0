import { ALL_FORMATS, findFormat, type ListedFormat } from '../formats/list.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { getDocumentText } from '../intake/documents.ts';
import { asList, asObject, asText, getMember, isList } from '../lib/json.ts';
import { getOrCreate } from '../lib/memo.ts';
import { childPointer, valueAt } from '../lib/pointer.ts';
import { type SensitiveValue, UNREAD_FIELDS } from '../model/sensitive.ts';
import { valueWithRepeats, withoutRepeatSuffix } from '../privacy/repeated-keys.ts';
import { replaceValues } from '../privacy/value-tree.ts';

// A shared test run or scan holds only what its format's code reads. No format lists that: its code is run on a
// recording of the document.

interface Reads {
  /** For each object and list, the keys whose values were read (true), or that were only looked for (false). */
  keys: Map<object, Map<string | symbol, boolean>>;
  /** The objects whose keys were listed. */
  listed: Set<object>;
}

const isContainer = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** Runs `read` on a proxy of the value. */
function recordReads(root: unknown, read: (recorded: unknown) => void): Reads {
  const reads: Reads['keys'] = new Map();
  const proxies = new Map<object, unknown>();
  const listed = new Set<object>();
  const note = (target: object, key: string | symbol, isRead: boolean): void => {
    const keys = getOrCreate(reads, target, () => new Map());
    keys.set(key, isRead || keys.get(key) === true);
  };
  const handler: ProxyHandler<object> = {
    get: (target, key) => (note(target, key, true), record(Reflect.get(target, key))),
    has: (target, key) => (note(target, key, false), Reflect.has(target, key)),
    ownKeys: (target) => (listed.add(target), Reflect.ownKeys(target)),
    // Listing an object's keys asks for the descriptor of each, which is not looking for that key.
    getOwnPropertyDescriptor(target, key) {
      if (!listed.has(target)) note(target, key, false);
      return Reflect.getOwnPropertyDescriptor(target, key);
    },
  };
  const record = (value: unknown): unknown =>
    isContainer(value) ? getOrCreate(proxies, value, () => new Proxy(value, handler)) : value;
  read(record(root));
  return { keys: reads, listed };
}

/** A reader may hand on a part of the document as it is, for the page to show whole. */
function readWhole(value: unknown, seen = new Set<unknown>()): void {
  if (!isContainer(value) || seen.has(value)) return;
  seen.add(value);
  for (const member of Object.values(value)) readWhole(member, seen);
}

/** Does all that the recipient's copy will be needed for. */
function useDocument(value: unknown, format: ListedFormat, { problems, verdict }: InspectedDocument): void {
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

/** A list's item and a key that was looked for must stay, so only a text there is written over. */
const UNREAD_TEXT = { ...UNREAD_FIELDS, keepsKey: true };

/** A comment, a DTD or an instruction before the root of an XML document. */
const XML_PROLOG = /^\s*(?:<\?xml\s[^>]*>\s*)?<(?!\?xml\s)[!?]/;

/**
 * Finds the members of a test run or a scan that neither its format's code reads nor its schema requires.
 * @param sensitive its sensitive values. If a mask hides the `{0}` of a message, the argument for it is no longer read.
 */
export function findUnread(
  document: InspectedDocument,
  sensitive: readonly SensitiveValue[],
): SensitiveValue[] {
  const { content } = document;
  const format = content && isSharedAsRead(document) && findFormat(ALL_FORMATS, content.value);
  if (!format || !format.loaded) return [];
  const masked = sensitive.filter(({ maskedText }) => maskedText !== undefined);
  const root = replaceValues(valueWithRepeats(content), masked, undefined);
  const reads = recordReads(root, (recorded) => useDocument(recorded, format, document));
  const { schema } = format.loaded.schema;
  const unread: SensitiveValue[] = [];

  const visit = (container: Record<string, unknown>, at: string, given: unknown): void => {
    const reference = asText(getMember(given, '$ref'));
    const { required, properties, additionalProperties, items } = asObject(
      reference ? valueAt(schema, reference.slice(1)) : given,
    );
    const keys = reads.keys.get(container);
    const isNeeded = (key: string): boolean =>
      isList(container) || keys?.has(key) === true || asList(required).includes(key);
    const all = Object.keys(container);
    // Code that lists an object's keys and reads none may be asking whether the object is empty.
    const sample = reads.listed.has(container) && !all.some(isNeeded) ? all[0] : undefined;
    for (const key of all) {
      const value = container[key];
      const [pointer, written] = [childPointer(at, key), withoutRepeatSuffix(key)];

      if (!isNeeded(written) && key !== sample) unread.push({ pointer, field: UNREAD_FIELDS });
      else if (isContainer(value))
        visit(
          value,
          pointer,
          isList(container) ? items : (getMember(properties, written) ?? additionalProperties),
        );
      else if (
        typeof value === 'string' &&
        value !== '' &&
        !keys?.get(key) &&
        !asList(required).includes(key)
      )
        unread.push({ pointer, field: UNREAD_TEXT });
    }
  };

  if (isContainer(root)) visit(root, '', schema);
  if (format.xmlRoots && XML_PROLOG.test(getDocumentText(content.document)))
    unread.push({ pointer: '/#prolog', field: UNREAD_FIELDS });
  return unread;
}
