import { removeColourCodes } from '../lib/colour-codes.ts';
import { REMOVED } from '../model/sensitive.ts';
import { isCommonWord } from './common-words.ts';

// Recognises credentials by their shape, in any text.
//
// Each pattern must take time in step with the text. So every repeat is bounded, or is consumed by the match, or stops at
// a character that another match would need in order to start. V8 runs out of stack on a long match of `{8,}`, but not of `+`.

const { raw } = String;

/**
 * How the name of a credential ends, as in `password`, `DB_PASSWORD` or `x-api-key`. .NET's `PublicKeyToken` is public, and
 * a shell's `PWD` is a folder.
 */
const KEY = raw`(?:pass(?:word|wd|phrase)|pwd(?<=[;_]pwd)|secret|token(?<!publickeytoken)|(?:api|access|account|secret|private)[ _-]?key(?:_base)?)`;
/** The same, but not in a parser's "Unexpected token: 'x'". */
const SURE_KEY = raw`${KEY}(?<!(?:expected|invalid|unknown|illegal|unrecogni[sz]ed)[ _]?token)`;
/** A quote mark, which may be escaped because the text quotes JSON or HTML. */
const QUOTE = raw`(?:\\{0,7}["'\x60]|&quot;)`;
/** What stands between a key and its value, as in `"password": ` and `password: str = `. */
const ASSIGN = raw`(?:${QUOTE}\]?)?[ \t]{0,20}(?:: ?[a-z]{1,20} =|=>|:=?|=)[ \t]{0,40}`;

/** Code where a value could stand: `getToken()`, `env["KEY"]`, `Optional[str]`, `<Mock id=1>` or `auth_test.go:12`. */
const CODE = raw`[a-z_][\w.]{0,80}[([<][\w.]{0,80}[)\]>,"'\x60]|<[a-z_.]{1,80} |[\w/-]{1,80}\.[a-z]{1,4}:\d`;
/** A word with more words after it, as in "password: must not be empty". */
const PROSE = raw`[a-z']{1,20}[,.:]? +[^\s#]`;
/** What follows "failed to fetch token:" and is too short or too plain for a token: `401`, `timeout` or `KeyError`. */
const CAUSE = raw`(?<=token: )(?:\d{1,3}|[a-z]{1,7}|[a-z]{1,40}(?:error|exception))(?![\w+/=-]|\.\w)`;
/** The quote mark that ends a text such as `'Password:')`, and so opens no value. */
const CLOSING_QUOTE = raw`(?<=(?<!\w)\k<quote>[\w ?&-]{1,60}[:=] ?\k<quote>)[\s),;\]]`;
/** Six or more characters with both a letter and a digit. */
const LOOKS_RANDOM = raw`(?!\d+:)(?=[^\s"',;]{6})(?=[^\s"',;]{0,40}\d)(?=[^\s"',;]{0,40}[a-z])`;
/**
 * A value without quote marks, or a SARIF message's `{0}` for one. It ends before the next parameter of a URL, and before
 * the punctuation of its sentence.
 */
const BARE_VALUE =
  raw`(?![:=>[(&]|\{(?!\d+\})|[a-z]?\\{0,7}["'\x60]|${CODE})` +
  raw`(?<value>\{\d+\}|[^\s"'\x60]+?)(?=&(?:amp;)?[\w.[\]-]{1,40}=|[&,;:)\]}\\]{0,8}(?:[\s"'\x60]|$))`;

/** The starts of the tokens that well-known services issue, each with the least number of characters that follow. */
const TOKEN_PREFIXES = [
  [raw`gh[pousr]_|github_pat_`, 8],
  [raw`gl(?:pat|rt|dt|cbt|ptt)-`, 8],
  [raw`xox[abeprs]-|xapp-\d-|hooks\.slack\.com/services/\w{1,20}/\w{1,20}/`, 8],
  [raw`[rs]k_(?:live|test)_|whsec_`, 8],
  [raw`sk-(?:proj|ant|svcacct)-|pypi-AgE|dckr_pat_`, 16],
  [raw`(?:sk-|npm_|hf_)(?=[A-Za-z\d]{20})`, 20],
  [raw`(?:AKIA|ASIA)(?=[A-Z\d]{16}\b)`, 16],
  [raw`AIza|ya29\.`, 30],
] as const;
/** Not inside a word, though an escape such as `\n` or `%20` may come before. */
const WORD_START = raw`(?<=^|[^A-Za-z\d]|\\[nrt]|%[\dA-F]{2})`;

/**
 * The shapes, in groups. Every match in a group holds the group's `hint`, which is far cheaper to search for.
 * A shape matches the text that stays `before` a credential, and then the credential's `value`.
 */
const SHAPE_GROUPS = [
  {
    hint: /:\\?\/\\?\/[^\s:/]*[:@]/,
    shapes: {
      // Digits after the colon are a port, unless the `@` follows them.
      'a password in a URL': raw`(?<before>:\\?/\\?/[^\s:/]*:)(?!\d+[/?#…',\\])(?<value>[^\s/"<>]+|\w[^\s"<>@]{0,200}[^\s"<>@/](?=@))(?=[@…])`,
      'a token as the user of a URL': raw`(?<before>://)(?=[\w-]{20})${LOOKS_RANDOM}(?<value>[\w-]+)(?=@)`,
    },
  },
  {
    hint: /PRIVATE KEY/,
    shapes: {
      'a private key': raw`(?<before>-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----)(?=[^]{0,120}?[A-Za-z\d+/]{16})(?<value>[^]+?)(?=-----END |$)`,
    },
  },
  {
    hint: /authorization/i,
    shapes: {
      'an Authorization header': raw`(?<before>authorization${ASSIGN}\[?${QUOTE}?(?:bearer|basic|token|apikey|negotiate) )(?!token )${BARE_VALUE}`,
      'one without a scheme': raw`(?<before>authorization${ASSIGN}${QUOTE}?)${LOOKS_RANDOM}${BARE_VALUE}`,
    },
  },
  {
    hint: /earer |EARER /,
    shapes: {
      // A plain word after "bearer" is prose, as in "Bearer authentication".
      'a bearer token': raw`(?<before>\b(?:[Bb]earer|BEARER) )(?![A-Za-z][a-z-]{0,19}\.?(?![\w.~+/=|-]))(?=[\w.~+/=|-]{8})(?<value>[\w.~+/=|-]+)`,
    },
  },
  {
    hint: /\.eyJ/,
    shapes: {
      'a JSON Web Token': raw`(?<value>eyJ(?<=(?:^|[^\w-]|\\[nrt]|%[\dA-F]{2})eyJ)[\w-]+\.eyJ[\w-]+\.[\w-]*)`,
    },
  },
  {
    hint: new RegExp(TOKEN_PREFIXES.map(([prefix]) => prefix).join('|')),
    shapes: {
      'a token with a well-known prefix': raw`${WORD_START}(?<value>(?:${TOKEN_PREFIXES.map(([prefix, least]) => raw`(?:${prefix})[\w-]{${least}}`).join('|')})[\w-]*)`,
    },
  },
  {
    hint: new RegExp(raw`${KEY}(?:[\\"'\x60&>]|[ \t]{0,20}[:=]| (?<=--[\w-]{1,40} ))`, 'i'),
    shapes: {
      // Only the quote mark that opened the value closes it. A value that is cut short ends with its line.
      'a quoted value of a key':
        raw`(?<before>${SURE_KEY}${ASSIGN}(?:[bu]|secret[a-z]{0,6}\()?(?<quote>${QUOTE}))(?!\k<quote>|${CLOSING_QUOTE})` +
        raw`(?<value>[^\n]+?)(?=(?<!\\)\k<quote>(?!\w)|…\W|…?$|\n)`,
      'the text of an element': raw`(?<before>${KEY}>(?<=<[\w:-]{1,60}>))(?<value>[^<>\n]+)(?=</)`,
      'a value after KEY=': raw`(?<before>${SURE_KEY}=)${BARE_VALUE}`,
      'a value after KEY:': raw`(?<before>${SURE_KEY}:[ \t]{1,40})(?!${PROSE}|${CAUSE})${BARE_VALUE}`,
      // Prose and code have these forms too, as in `token = next` and "the --token option".
      'a value that looks random, after a key in any other form': raw`(?<before>${KEY}(?:${ASSIGN}(?:[\s[]{0,40}${QUOTE})?| (?<=--[\w-]{1,40} )))${LOOKS_RANDOM}${BARE_VALUE}`,
    },
  },
  {
    // What a browser test typed into a field that is named as a credential.
    hint: /textbox "|(?:fill|type|send_?keys)\(["']|<input /i,
    shapes: {
      'a text box in a snapshot of a page':
        raw`(?<before>textbox "(?=[^"\n]{0,80}?${KEY})[^"\n]{1,120}"(?: \[[^\]\n]{1,40}\]){0,8}'?:` +
        raw`(?: |\n {1,200}- /placeholder: [^\n]{0,200}\n {1,200}- text: ))(?<value>[^\n]+)`,
      'a value in a call log': raw`(?<before>- fill\("(?<=${KEY}[^\n]{0,300}\n(?:[^\n]{0,300}\n)? {1,20}- fill\("))(?<value>[^\n]+?)(?="\)(?:\n|$)|\n|$)`,
      'a value in quoted code': raw`(?<before>\.(?:fill|type|send_?keys)\((?<=${KEY}[^\n;.]{0,60}\.\w{4,9}\()(?<quote>["']))(?<value>(?:(?!\k<quote>)[^\n]){4,200})(?=\k<quote>\))`,
      'the value of a password field': raw`(?<before><input (?=[^<>]{0,300}?type="password")[^<>]{0,300}?\bvalue=")(?<value>[^"<>\n]+)`,
    },
  },
].map(({ hint, shapes }) => ({
  hint,
  patterns: Object.values(shapes).map((shape) => new RegExp(shape, `g${hint.flags}`)),
}));

/** Also as pytest writes them into XML. */
// oxlint-disable-next-line no-control-regex
const COLOUR_CODE = /(?:\x1b|#x1B)\[[\d;]*m/g;

/** In a short text, one search for all the hints is quicker than one for each. A colour code may hide a hint. */
const ANY_HINT = new RegExp(
  [COLOUR_CODE, ...SHAPE_GROUPS.map(({ hint }) => hint)].map(({ source }) => source).join('|'),
  'i',
);
const SHORT_TEXT = 200;

/** What stands in for a credential, such as `***`, `$TOKEN`, `${{ secrets.X }}`, `<token>` or `[removed]`, or is a version. */
const STAND_IN =
  /^(?:[^\p{L}\p{N}]{0,3}|([^\p{L}\p{N}])\1*|\$[A-Z_]+|%(?:s|[A-Z_]+%)|(?:\$[{(]|\{\{)[^})]*[})]*|<[a-z _-]+>|\[(?:removed(?: \d+)?|private|redacted|masked|filtered)\]|[~^]?\d+\.\d+\.\d+)$/u;

const mayBeSecret = (text: string): boolean => !STAND_IN.test(text.slice(0, 200)) && !isCommonWord(text);

/** True for a variable that is named as its key, as in `password=password` and `token: this.token`. */
function isVariable(before: string, value: string): boolean {
  const [, name] = /^\$?(?:\w+\.)*([a-z_]+)$/i.exec(value.slice(0, 200)) ?? [];
  const [key] = /^[a-z_]+(?=[ :=]+$)/i.exec(before) ?? [];
  return name !== undefined && name.toLowerCase() === key?.toLowerCase();
}

function maskMatch(found: string, ...rest: unknown[]): string {
  const { before = '', value } = rest.at(-1) as { before?: string; value: string };
  return mayBeSecret(value) && !isVariable(before, value) ? before + REMOVED : found;
}

/** Writes `[removed]` over each credential. A text that had one also loses its colours, which could split a shape. */
export function maskCredentials(text: string): string {
  if (text.length < SHORT_TEXT && !ANY_HINT.test(text)) return text;
  const plain = removeColourCodes(text, COLOUR_CODE);
  let masked = plain;
  for (const { hint, patterns } of SHAPE_GROUPS)
    if (hint.test(masked)) for (const pattern of patterns) masked = masked.replace(pattern, maskMatch);
  return masked === plain ? text : masked;
}

const CREDENTIAL_KEY = new RegExp(`(?:${KEY}|authorization)$`, 'i');

/** Masks a text of a document, which is a credential as a whole if its key says so. */
export const maskCredentialsUnderKey = (text: string, key: string): string =>
  CREDENTIAL_KEY.test(key) && mayBeSecret(text) ? REMOVED : maskCredentials(text);

/** The lines of a private key at the start of a text. Only the last line of a key is short, and it may end in `=`. */
const KEY_LINES =
  /^(\s*)(?:[A-Za-z\d+/]{16}|[A-Za-z\d+/]{1,15}=)[A-Za-z\d+/=\s]*?(?=\s{0,80}(?:-----END |$))/;

/**
 * Makes the mask of a private key that spreads over several texts of one name, as when `go test` writes an event for each
 * line. Call it with a document's texts in their order.
 */
export function createKeyLineMask(): (text: string, name: string) => string {
  const namesWithOpenKey = new Set<string>();
  return (text, name) => {
    const masked =
      namesWithOpenKey.size > 0 && namesWithOpenKey.has(name)
        ? text.replace(KEY_LINES, `$1${REMOVED}`)
        : text;
    if (!text.includes('PRIVATE KEY')) return masked;
    if (text.lastIndexOf('-----BEGIN ') > text.lastIndexOf('-----END ')) namesWithOpenKey.add(name);
    else namesWithOpenKey.delete(name);
    return masked;
  };
}
