import { MEMBER, type Broken, type Parsed, type Piece } from './split.ts';
import { isList, isObject, presentKeys } from '../lib/json.ts';
import { KINDS } from '../kinds.ts';
import { describeNearMiss, detect } from '../inspection/detect.ts';

const LOG_KEYS = [
  'level',
  'lvl',
  'severity',
  'msg',
  'message',
  'event',
  'time',
  'ts',
  'timestamp',
  '@timestamp',
];
const REPORT_KEY = new RegExp(
  `"(${KINDS.flatMap(({ validator }) => validator.typicalKeys).join('|')})"\\s*:`,
);
/** The very start of a document, or its last few closing lines. */
const STUMP = /^[[{\s]+(?:"|$)|^[}\]],?\s+[}\]]/;

function isReport({ value }: Parsed): boolean {
  if (isList(value)) return value.some(detect);
  return isObject(value) && detect(value) !== undefined && presentKeys(value, LOG_KEYS).length < 2;
}

/** One line of other JSON is a log line, unless it looks like a report gone wrong. */
function isJsonLogLine(text: string, piece: Parsed): boolean {
  const { value } = piece;
  if (isReport(piece) || text.includes('\n')) return false;
  return !isObject(value) || presentKeys(value, LOG_KEYS).length > 0 || !describeNearMiss(value);
}

/** Scripts and logs have brackets too. What is left of a document has keys, or is one of its ends. */
function isStrayBracket(text: string, { isInline }: Broken): boolean {
  return isInline ? !REPORT_KEY.test(text) : !MEMBER.test(text) && !STUMP.test(text);
}

/** Beside a report, pieces that only look like JSON documents are surrounding text. */
export function withoutLogText(text: string, pieces: Piece[]): Piece[] {
  if (pieces.length < 2 || !pieces.some((piece) => 'value' in piece && isReport(piece))) return pieces;
  return pieces.filter((piece) => {
    const own = text.slice(piece.start, piece.end);
    return !('fault' in piece ? isStrayBracket(own, piece) : isJsonLogLine(own, piece));
  });
}
