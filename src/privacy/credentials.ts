import { REMOVED } from '../model/sensitive.ts';
import { isCommonWord } from './common-words.ts';

// Recognises credentials by their shape, in any text.

/** How the name of a credential ends, as in `password`, `DB_PASSWORD` or `x-api-key`. .NET's `PublicKeyToken` is public. */
const KEY = String.raw`(?:pass(?:word|wd|phrase)|secret|token(?<!publickeytoken)|(?:api|access|secret|private)[_-]?key)`;
/** The same in a message. A parser's "Unexpected token: 'x'" is about another kind of token. */
const KEY_IN_TEXT = String.raw`${KEY}(?<!(?:expected|invalid|unknown|illegal) token)`;
/** A quote mark, which may be escaped because the text quotes other JSON. */
const QUOTE = String.raw`\\{0,7}["'\`]`;

/** The starts of the tokens that well-known services issue, each with the least number of characters that follow. */
const TOKEN_PREFIXES = [
  [String.raw`gh[pousr]_|github_pat_`, 8],
  [String.raw`gl(?:pat|rt|dt|cbt|ptt)-`, 8],
  [String.raw`xox[abeprs]-|xapp-\d-`, 8],
  [String.raw`[rs]k_(?:live|test)_|whsec_`, 8],
  [String.raw`sk-(?:proj|ant|svcacct)-|pypi-AgE|dckr_pat_`, 16],
  [String.raw`(?:sk-|npm_|hf_)(?=[A-Za-z\d]{20})`, 20],
  [String.raw`(?:AKIA|ASIA)(?=[A-Z\d]{16}\b)`, 16],
  [String.raw`AIza|ya29\.`, 30],
] as const;

/**
 * Each pattern has two groups: the text that stays before the credential, and the credential.
 *
 * Each must take time in step with the text. So every repeat is bounded, or is consumed by the match, or stops at a
 * character that another match would need in order to start. V8 runs out of stack on a long match of `{8,}`, but not of `+`.
 */
const SHAPES = {
  'a password in a URL': /(:\/\/[^\s:/@]*:)(?!\d+[?#…])([^\s/"'<>]+)(?=[@…])/g,
  'a private key':
    /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----)(?=[^]{0,120}?[A-Za-z\d+/]{16})([^]+?)(?=-----END |$)/g,
  'an Authorization header': new RegExp(
    String.raw`(authorization(?:${QUOTE})?[:=] ?(?:${QUOTE})?(?:bearer|basic|token) )([\w.~+/=-]+)`,
    'gi',
  ),
  // A plain word after "bearer" is prose, as in "Bearer authentication".
  'a bearer token':
    /(\b(?:[Bb]earer|BEARER) )(?![A-Za-z][a-z-]{0,19}\.?(?![\w.~+/=-]))(?=[\w.~+/=-]{8})([\w.~+/=-]+)/g,
  'a JSON Web Token': /()(eyJ(?<![\w-]eyJ)[\w-]+\.eyJ[\w-]+\.[\w-]*)/g,
  'a token with a well-known prefix': new RegExp(
    String.raw`()\b((?:${TOKEN_PREFIXES.map(([prefix, least]) => String.raw`(?:${prefix})[\w-]{${least}}`).join('|')})[\w-]*)`,
    'g',
  ),
  // In `password: 'a"b'`, only the kind of quote mark that opened the value closes it.
  'a quoted value of a key': new RegExp(
    String.raw`(${KEY_IN_TEXT}(?:${QUOTE}\]?)? {0,20}(?:=>|:=?|=) {0,20}${QUOTE})` +
      String.raw`((?<=")(?:[^"\n]|(?<=\\)"(?=\w)){1,4096}?(?=\\{0,7}"(?!\w)|…)|(?<=')[^'\n]+|(?<=\`)[^\`\n]+)`,
    'gi',
  ),
  'a value after KEY=': new RegExp(
    String.raw`(${KEY_IN_TEXT}=)(?![=>[{(]|\\*["'\`])([^\s"'\`&]*[^\s"'\`&,;:)\]}\\])`,
    'gi',
  ),
  // A word with more words after it is prose, as in "password: must not be empty".
  'a value after KEY:': new RegExp(
    String.raw`(${KEY_IN_TEXT}: )(?![[{(]|\\*["'\`]|[a-z']{1,20}[,.:]? +[^\s#])([^\s"'\`]*[^\s"'\`,;)\]}\\])`,
    'gi',
  ),
};

/** Every shape holds one of these, so most texts need only this one search. */
const HINT = new RegExp(
  [
    KEY,
    ':\\/\\/',
    'PRIVATE KEY',
    'authorization',
    'bearer',
    'eyJ',
    ...TOKEN_PREFIXES.map(([prefix]) => prefix),
  ].join('|'),
  'i',
);

/** Such as `***`, `$TOKEN`, `${{ secrets.X }}`, `<token>`, `[removed]`, or the call `getToken()`. */
const STAND_IN =
  /^(?:[^\p{L}\p{N}]*$|\$[A-Z_]+$|\$[{(]|\{\{|<[a-z _-]+>$|\[(?:removed|private|redacted|masked|filtered)\b|[A-Za-z_.]{1,80}\([\w.]{0,80}$)/u;

const mayBeSecret = (text: string): boolean => !STAND_IN.test(text.slice(0, 200)) && !isCommonWord(text);

/** Also as pytest writes them into XML. */
// oxlint-disable-next-line no-control-regex
const COLOUR_CODE = /(?:\x1b|#x1B)\[[\d;]*m/g;

/** Writes `[removed]` over each credential. A text that had one also loses its colours, which could split a shape. */
export function maskCredentials(text: string): string {
  if (!HINT.test(text)) return text;
  const plain = text.replace(COLOUR_CODE, '');
  const masked = Object.values(SHAPES).reduce(
    (rest, shape) =>
      rest.replace(shape, (found, before: string, secret: string) =>
        mayBeSecret(secret) ? before + REMOVED : found,
      ),
    plain,
  );
  return masked === plain ? text : masked;
}

const CREDENTIAL_KEY = new RegExp(`(?:${KEY}|authorization)$`, 'i');

/** Masks a text of a document, which is a credential as a whole if its key says so. */
export const maskCredentialsUnderKey = (text: string, key: string): string =>
  CREDENTIAL_KEY.test(key) && mayBeSecret(text) ? REMOVED : maskCredentials(text);
