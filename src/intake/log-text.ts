import { asObject, isList, presentKeys } from '../lib/json.ts';
import { LIMITS } from '../lib/limits.ts';
import type { Match } from '../model/kind.ts';
import { overLimit } from './refusal.ts';
import { MEMBER, type Broken, type Piece } from './split.ts';

/** What reading must know of the kinds, to tell reports from the text around them. */
export interface Recogniser {
  match: (value: unknown) => Match | undefined;
  /** The keys that reports typically have. */
  reportKeys: readonly string[];
}

const LEVEL_KEYS = ['level', 'lvl', 'severity'];
const ENTRY_KEYS = ['msg', 'message', 'event', 'time', 'ts', 'timestamp', '@timestamp'];

/** The very start of a document, or its last few closing lines. */
const STUMP = /^[[{\s]+(?:"|$)|^[}\]],?\s+[}\]]/;

function isReport(value: unknown, { match }: Recogniser): boolean {
  if (isList(value)) return value.some(match);
  const found = match(value);
  if (found !== 'partial') return found !== undefined;
  // Setting a report aside would hide its faults, so only a line that is plainly a log's is set aside.
  return [LEVEL_KEYS, ENTRY_KEYS].some((keys) => presentKeys(asObject(value), keys).length === 0);
}

/** One line of other JSON is a log line, unless it looks like a report gone wrong. */
function isJsonLogLine(text: string, value: unknown, { reportKeys }: Recogniser): boolean {
  if (text.includes('\n')) return false;
  const has = (keys: readonly string[]): boolean => presentKeys(asObject(value), keys).length > 0;
  return has(LEVEL_KEYS) || has(ENTRY_KEYS) || !has(reportKeys);
}

/** Scripts and logs have brackets too. What is left of a document has keys, or is one of its ends. */
function isStrayBracket(text: string, { isInline }: Broken, { reportKeys }: Recogniser): boolean {
  if (isInline) return !reportKeys.some((key) => text.includes(`"${key}"`) && MEMBER.test(text));
  return !MEMBER.test(text) && !STUMP.test(text);
}

/** The pieces that are documents. Beside a report, those that only look like one are surrounding text. */
export function withoutLogText(text: string, pieces: Iterable<Piece>, recogniser: Recogniser): Piece[] {
  const all: Piece[] = [];
  const kept: Piece[] = [];
  let hasReport = false;
  for (const piece of pieces) {
    const own = text.slice(piece.start, piece.end);
    const isOwnReport = 'value' in piece && isReport(piece.value, recogniser);
    const isLogText =
      'fault' in piece
        ? isStrayBracket(own, piece, recogniser)
        : !isOwnReport && isJsonLogLine(own, piece.value, recogniser);
    hasReport ||= isOwnReport;
    if (!isLogText && kept.push(piece) > LIMITS.documents) throw overLimit('documents');
    // Log lines count toward the limit only if no report follows them.
    if (!hasReport && all.length <= LIMITS.documents) all.push(piece);
  }
  return hasReport ? kept : all;
}
