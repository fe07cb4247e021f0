import { matchEnd, skipSpace } from './scan.ts';
import {
  CUT_SHORT,
  explainStringError,
  explainUnexpected,
  type Expectation,
  type Fault,
} from './syntax-causes.ts';

// A JSON grammar checker. It runs only after `JSON.parse` has failed, to find where and why.

// oxlint-disable-next-line no-control-regex
const PLAIN_CHARACTERS = /[^"\\\0-\x1f]*/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;
const BARE_VALUE = /(?:-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null)(?![\w.+-])/y;

function findStringEnd(text: string, start: number): number | Fault {
  for (let at = start + 1; ;) {
    at = matchEnd(PLAIN_CHARACTERS, text, at);
    if (text[at] === '"') return at + 1;
    const escaped = matchEnd(ESCAPE, text, at);
    if (escaped === -1) return { offset: at, message: explainStringError(text, at) };
    at = escaped;
  }
}

/** Returns the first syntax error in the value at `start`, or the offset of the value's end if it has none. */
export function checkGrammar(text: string, start: number): number | Fault {
  const closers: string[] = [];
  let expected: Expectation = 'value';
  let previous = -1;
  for (let at = skipSpace(text, start); ; at = skipSpace(text, at)) {
    if (at >= text.length) return { offset: Math.max(start, text.trimEnd().length), message: CUT_SHORT };
    const character = text.charAt(at);
    const closer = closers.at(-1);
    const justOpened = text[previous] === '{' || text[previous] === '[';
    let end: number | Fault = at + 1;
    let next: Expectation = 'separator';

    if (character === closer && (expected === 'separator' || justOpened)) closers.pop();
    else if (expected === 'separator' && character === ',') next = closer === '}' ? 'key' : 'value';
    else if (expected === 'colon' && character === ':') next = 'value';
    else if (expected === 'key' && character === '"') [end, next] = [findStringEnd(text, at), 'colon'];
    else if (expected !== 'value') end = -1;
    else if (character === '"') end = findStringEnd(text, at);
    else if (character === '{' || character === '[') {
      closers.push(character === '{' ? '}' : ']');
      next = character === '{' ? 'key' : 'value';
    } else end = matchEnd(BARE_VALUE, text, at);

    if (typeof end !== 'number') return end;
    if (end === -1) return explainUnexpected(text, { at, previous, expected, closer });
    if (closers.length === 0) return end;
    [previous, at, expected] = [at, end, next];
  }
}
