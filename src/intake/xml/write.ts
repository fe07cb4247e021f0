import { getMember, isObject, toPlainText } from '../../lib/json.ts';

// Writes a parsed report as XML again, for sharing it once private values are removed. As in parse.ts, a key that starts
// with `@` is an attribute, `#text` is the text, `#tag` is the root's name, and any other key holds child elements.

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
/** These also match the line ends that a parser would normalise. */
const SPECIAL_IN_TEXT = /[&<>\r\x85\u2028]/g;
const SPECIAL_IN_ATTRIBUTE = /[&<"\t\n\r\x85\u2028]/g;

const escape = (value: unknown, special: RegExp): string =>
  toPlainText(value).replace(special, (found) => ESCAPES[found] ?? `&#${found.charCodeAt(0)};`);

/** A masked key, such as `[removed] (2)`, is not a valid XML name. */
const toName = (key: string): string => key.replace(/[[\]() ]/g, '_');

/** @param indent the line break and spaces before the element, or nothing if it must stay on its line */
function writeElement(tag: string, element: unknown, indent: string): string {
  if (tag === '#comment') return `<!--${toPlainText(element)}-->`;
  const { '#tag': _, '#text': text, ...members } = isObject(element) ? element : { '#text': element };
  // White space beside a text would become a part of that text.
  const [beforeChild, beforeEndTag] = text === undefined && indent ? [`${indent} `, indent] : ['', ''];
  let [attributes, children] = ['', ''];
  for (const [key, member] of Object.entries(members))
    if (key.startsWith('@'))
      attributes += ` ${toName(key.slice(1))}="${escape(member, SPECIAL_IN_ATTRIBUTE)}"`;
    else for (const child of [member].flat()) children += beforeChild + writeElement(key, child, beforeChild);
  const content = escape(text, SPECIAL_IN_TEXT) + children + (children && beforeEndTag);
  return `<${toName(tag)}${attributes}${content ? `>${content}</${toName(tag)}>` : '/>'}`;
}

export const writeXml = (root: unknown): string =>
  `${writeElement(toPlainText(getMember(root, '#tag')), root, '\n')}\n`;
