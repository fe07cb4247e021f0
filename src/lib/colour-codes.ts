/** A long stretch of text that does not end inside a colour code, which starts with an escape character or `#x1B`. */
// oxlint-disable-next-line no-control-regex
const STRETCH = /[^]{1,50000}[^\x1b#]*/g;

/** Removes what `code` matches. One `replace` over a log with millions of codes would hold all its pieces at once. */
export const removeColourCodes = (text: string, code: RegExp): string =>
  text.search(code) === -1 ? text : text.replace(STRETCH, (part) => part.split(code).join(''));
