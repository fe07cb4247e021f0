import { SaxesParser } from 'saxes';
import type { JsonObject } from '../../lib/json.ts';
import { LIMITS } from '../../lib/limits.ts';
import { limitError } from '../input-error.ts';
import { skipSpace } from '../scan.ts';
import type { Fault } from '../syntax-causes.ts';

// An element becomes an object. Its attributes are `@name`, its children are lists by their tag, and its text and
// comments are `#text` and `#comment`. The root also has its tag as `#tag`. saxes never loads an entity or a DTD.
// Namespaces are ignored: a tag loses its prefix, and an attribute keeps its whole name.

/** Test runners copy terminal output into their reports, with characters that XML forbids. */
const HARMLESS_ERROR = /^(disallowed character\.|malformed character entity|the string "]]>")/;
const BARE_AMPERSAND = /&(?!(?:amp|lt|gt|quot|apos|#\w+);)/;

const CUT_SHORT = 'The XML is cut short: it ends before its elements close. Copy or export it again, whole.';

/** Passes over harmless errors before saxes builds an `Error` for each, since a log can have millions of colour codes. */
class TolerantParser extends SaxesParser {
  override fail(message: string): this {
    return HARMLESS_ERROR.test(message) ? this : super.fail(message);
  }
}

/** Version 1.1 allows references to control characters, such as the `&#27;` of a colour code. */
export const createParser = () =>
  new TolerantParser({ position: false, defaultXMLVersion: '1.1', forceXMLVersion: true });

export const withoutPrefix = (tag: string): string => tag.slice(tag.indexOf(':') + 1);

/** V8 keeps saxes's own `Object.create(null)` as a hash table. An object with this prototype is quicker, and as empty. */
const NO_MEMBERS = Object.create(null) as object;

/** Thrown from a handler, since saxes has no other way to stop. */
class Stop {
  constructor(readonly result: number | Fault) {}
}

/** Rewords an error of saxes. No message quotes the text, which may hold private values. */
function explainError(error: string, text: string, lastMarkup: number, position: number): Fault {
  const isAtEnd = /^(unclosed tag|unexpected end|document must contain)/.test(error);
  // An ampersand opens a reference that runs on to the next semicolon, so saxes notices it late.
  const [unread = ''] = text.slice(lastMarkup, position).split('<!');
  const ampersand = isAtEnd || error.includes('entity') ? unread.search(BARE_AMPERSAND) : -1;
  if (ampersand !== -1 && (!isAtEnd || unread.includes('>', ampersand)))
    return {
      offset: lastMarkup + ampersand,
      message:
        'This “&” starts no reference that XML defines. Write it as &amp;. No entity or DTD is loaded.',
    };
  if (isAtEnd) return { offset: text.trimEnd().length, message: CUT_SHORT };
  if (/^un(expected|matched) clos/.test(error))
    return {
      offset: text.lastIndexOf('</', position - 1),
      message: 'This closing tag does not match the element that is open.',
    };
  return { offset: position - 1, message: `This is not well-formed XML: ${error.replace(/[:.].*/s, '')}.` };
}

function getOrAddList(element: JsonObject, key: string): unknown[] {
  if (Object.hasOwn(element, key)) return element[key] as unknown[];
  const value: unknown[] = [];
  // Plain assignment to `__proto__` would make no member.
  if (key === '__proto__') Object.defineProperty(element, key, { value, enumerable: true });
  else element[key] = value;
  return value;
}

/** The comments and processing instructions after a root belong to its document. */
function skipTrailingMarkup(text: string, rootEnd: number): number {
  for (let end = rootEnd; ;) {
    const next = skipSpace(text, end);
    const start = text.slice(next, next + 6);
    const closing = start.startsWith('<!--') ? '-->' : /^<\?(?!xml\s)/.test(start) && '?>';
    const found = closing ? text.indexOf(closing, next + 2) : -1;
    if (!closing || found === -1) return end;
    end = found + closing.length;
  }
}

/** Reads the XML document at `start`. */
export function parseXml(whole: string, start: number): { value: JsonObject; end: number } | Fault {
  const text = whole.slice(start);
  const parser = createParser();
  const root: JsonObject = {};
  const open: JsonObject[] = [];
  const attributeKeys = new Map<string, string>();
  let [lastMarkup, values] = [0, 0];

  const addText = (piece: string): void => {
    const element = open.at(-1);
    if (element && ('#text' in element || piece.trim() !== ''))
      element['#text'] = ((element['#text'] as string | undefined) ?? '') + piece;
  };
  parser.on('opentagstart', (tag) => void (tag.attributes = Object.create(NO_MEMBERS) as never));
  parser.on('opentag', ({ name, attributes }) => {
    const parent = open.at(-1);
    const element = parent ? {} : Object.assign(root, { '#tag': withoutPrefix(name) });
    for (const attribute in attributes) {
      let key = attributeKeys.get(attribute);
      if (key === undefined) attributeKeys.set(attribute, (key = `@${attribute}`));
      (element as JsonObject)[key] = attributes[attribute];
      values++;
    }
    if (parent) getOrAddList(parent, withoutPrefix(name)).push(element);
    // Each element adds two levels to the value: the list for its tag, and the element itself.
    if (2 * open.push(element) > LIMITS.depth) throw limitError('depth', 'The XML');
    if (++values > LIMITS.values) throw limitError('values');
    lastMarkup = parser.position;
  });
  parser.on('closetag', ({ name, isSelfClosing }) => {
    open.pop();
    lastMarkup = parser.position;
    if (open.length > 0) return;
    // saxes closes the open element even for a wrong closing tag, and reports that error only afterwards.
    const closingName = text.slice(text.lastIndexOf('</', lastMarkup - 1) + 2, lastMarkup - 1).trim();
    if (isSelfClosing || closingName === name) throw new Stop(lastMarkup);
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('comment', (comment) => void getOrAddList(open.at(-1) ?? {}, '#comment').push(comment));
  parser.on('error', ({ message }) => {
    throw new Stop(explainError(message, text, lastMarkup, parser.position));
  });

  try {
    parser.write(text).close();
  } catch (stop) {
    if (!(stop instanceof Stop)) throw stop;
    const { result } = stop;
    return typeof result === 'number'
      ? { value: root, end: skipTrailingMarkup(whole, start + result) }
      : { ...result, offset: start + result.offset };
  }
  return { offset: whole.length, message: CUT_SHORT };
}
