import { getMember, isObject, toPlainText } from '../../lib/json.ts';

// Writes a value as XML, in the form that parse.ts describes.

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
/** These also hold the line ends that a parser would change. */
const SPECIAL_IN_TEXT = /[&<>\r\x85\u2028]/g;
const SPECIAL_IN_ATTRIBUTE = /[&<"\t\n\r\x85\u2028]/g;

const escape = (value: unknown, special: RegExp): string =>
  toPlainText(value).replace(special, (found) => ESCAPES[found] ?? `&#${found.charCodeAt(0)};`);

/** A masked key, such as `[removed 1]`, is no name in XML. */
const toName = (key: string): string => key.replace(/[[\]() ]/g, '_');

function writeElement(tag: string, element: unknown, indent: string): string {
  if (tag === '#comment') return `<!--${toPlainText(element)}-->`;
  const { '#tag': _, '#text': text, ...members } = isObject(element) ? element : { '#text': element };
  // White space beside a text would become a part of that text.
  const [inner, outer] = text === undefined && indent ? [`${indent} `, indent] : ['', ''];
  let [attributes, children] = ['', ''];
  for (const [key, member] of Object.entries(members))
    if (key.startsWith('@'))
      attributes += ` ${toName(key.slice(1))}="${escape(member, SPECIAL_IN_ATTRIBUTE)}"`;
    else for (const child of [member].flat()) children += inner + writeElement(key, child, inner);
  const content = escape(text, SPECIAL_IN_TEXT) + children + (children && outer);
  return `<${toName(tag)}${attributes}${content ? `>${content}</${toName(tag)}>` : '/>'}`;
}

export const writeXml = (root: unknown): string =>
  `${writeElement(toPlainText(getMember(root, '#tag')), root, '\n')}\n`;
