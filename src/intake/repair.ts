import { textOf, type Source } from './source.ts';
import { HEAD_MISSING } from './syntax-causes.ts';
import type { Broken } from './split.ts';

/** The whole text with one broken document mended, if jsonrepair can mend it. */
export async function repair(source: Source, { start, end, fault }: Broken): Promise<string | undefined> {
  const { text } = source;
  // jsonrepair would turn plain text into a string, and the inside of a document into a list.
  if (fault.message === HEAD_MISSING || !/[{[]/.test(text.charAt(start))) return undefined;
  const { jsonrepair } = await import('jsonrepair');
  // Text after the last closing bracket, such as a fence or a log line, is not the document's.
  const lastCloser = Math.max(text.lastIndexOf('}', end - 1), text.lastIndexOf(']', end - 1));
  for (const until of lastCloser >= fault.offset ? [lastCloser + 1, end] : [end]) {
    try {
      const mended = jsonrepair(textOf(source, { start, end: until }));
      JSON.parse(mended);
      if (mended[0] === text[start]) return text.slice(0, start) + mended + text.slice(until);
    } catch {
      // jsonrepair cannot help with this span.
    }
  }
  return undefined;
}
