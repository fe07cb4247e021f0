import { getOrMake } from '../../lib/memo.ts';
import { capitalise, listInWords, plural } from '../../lib/words.ts';
import type { Renderer } from '../../model/kind.ts';
import { type Level, LEVELS } from '../../model/level.ts';
import type { Fact } from '../../model/overview.ts';
import type { Reader, Subject } from '../../model/report.ts';
import { findingsValidator } from '../../validators/findings/index.ts';
import { joinNames } from '../reading.ts';
import { type Named, type NamedScan, readScan, wordOf, WORDS } from './read.ts';
import type { FindingRow } from './scan.ts';
import { failsAt, firstLineOf, levelTally, PLURALS, sectionsOf, WORD_TONES } from './sections.ts';

function summaryOf({ counts, failures, gap }: NamedScan, level: Level): string {
  const found = listInWords(LEVELS.flatMap((word) => (counts[word] > 0 ? plural(counts[word], word) : [])));
  if (failures.length > 0) return found ? `The scan failed, with ${found}` : 'The scan failed';
  if (gap) return found ? `Incomplete, with ${found}` : 'Incomplete: no results';
  const failing = LEVELS.slice(0, LEVELS.indexOf(level) + 1);
  if (failing.some((word) => counts[word] > 0)) return found;
  return found
    ? `${found}; ${listInWords(failing.map((word) => PLURALS[word]))}: none reported`
    : 'Findings: none reported';
}

/** A finding's name has its message already. */
function reasonOf({ level, severity, line, message, hasLooseMessage }: FindingRow): string {
  const word = capitalise(severity ?? level);
  return hasLooseMessage ? `${word}: ${message}` : line ? `${word} at line ${line}` : word;
}

function subjectsOf({ rows, failures, isAudit }: NamedScan, level: Level): Subject[] {
  const areasByTool = new Map<string, string[]>();
  const areasOf = (tool = ''): string[] =>
    areasByTool.get(tool) ?? getOrMake(areasByTool, tool, () => [tool]);
  const ofScan = failures.map(({ name, pointer, file, tool, message }): Subject => ({
    name,
    pointer,
    file: file || undefined,
    outcome: 'failure',
    status: 'failed',
    isWholeRun: !file,
    reason: firstLineOf(message),
    location: file ? { file } : undefined,
    checks: areasOf(tool),
    succeedsIfAbsent: true,
  }));
  const partsOf = (row: Named<FindingRow>) =>
    row.parts?.map((part) => ({ ...row, ...part, name: joinNames(row.file, part.rule) })) ?? row;
  const found = (isAudit ? rows.flatMap(partsOf) : rows).map((row): Subject => {
    const fails = failsAt(row, level);
    return {
      name: row.name,
      pointer: row.pointer,
      file: (!isAudit && row.file) || undefined,
      outcome: fails ? 'failure' : 'other',
      status: wordOf(row),
      tone: fails ? 'bad' : WORD_TONES[wordOf(row)],
      reason: fails ? reasonOf(row) : undefined,
      location: fails && !isAudit && row.file ? { file: row.file, line: row.line } : undefined,
      checks: areasOf(row.tool),
      succeedsIfAbsent: true,
      isBelowLevel: !fails && !row.isSuppressed,
    };
  });
  return [...ofScan, ...found];
}

function whyIncomplete({ gap, rows, failures }: NamedScan): string | undefined {
  if (gap) return 'A tool gave no results.';
  return rows.length === 0 && failures.some(({ isFatal }) => isFatal)
    ? 'The scan failed before it found anything.'
    : undefined;
}

const listFacts = ({ tools, counts }: NamedScan): Fact[] => [
  { id: 'tool', title: 'Tool', type: 'status', value: tools.join(', ') },
  ...WORDS.map((word): Fact => ({
    id: PLURALS[word],
    title: capitalise(PLURALS[word]),
    type: 'number',
    value: counts[word] || undefined,
  })),
];

const reader: Reader = {
  formsSeries: true,
  isScan: true,
  subjectNoun: 'finding',
  hasLevels: true,
  overview: { id: 'scans', title: 'Scans' },

  read(value, { level = 'error' }) {
    const scan = readScan(value);
    const { tools, finishedTools, counts, gap, failures, files, unreadFiles } = scan;
    return {
      tools,
      startedAt: scan.time,
      counts: Object.fromEntries(WORDS.map((word) => [PLURALS[word], counts[word]])),
      incomplete: whyIncomplete(scan),
      subjects: subjectsOf(scan, level),
      outcomeWithoutFailures: gap || failures.length > 0 ? 'incomplete' : 'success',
      scope: { checks: finishedTools, files, unreadFiles, absentStatus: 'not found' },
      folder: scan.folder,
      facts: listFacts(scan),
      tallies: () => [levelTally(scan, { isForHistory: true })],
    };
  },
};

const renderer: Renderer = {
  showsEverything: true,

  headline(value, { level = 'error' }) {
    const scan = readScan(value);
    const { title, counts, gap, rows, unreadFiles } = scan;
    const unread = new Set(unreadFiles).size;
    const caveats = [
      gap,
      unread > 0 &&
        `${plural(unread, 'file was', 'files were')} ignored or could not be parsed, and may have more.`,
      level !== 'error' &&
        `${capitalise(listInWords(LEVELS.slice(1, LEVELS.indexOf(level) + 1).map((word) => PLURALS[word])))} fail too.`,
      rows.length === 0 && !gap && 'A scan of no files would say the same.',
    ];
    return {
      title,
      summary: summaryOf(scan, level),
      caveats: caveats.filter((caveat) => typeof caveat === 'string'),
      bestMark: counts.warning + unread > 0 ? 'neutral' : undefined,
    };
  },

  sections: (value, { level = 'error' }) => sectionsOf(readScan(value), level),
};

export const findingsKind = { validator: findingsValidator, reader, renderer };
