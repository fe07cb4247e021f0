import { joinNames } from '../../formats/reading.ts';
import type { ScanFinding } from '../../formats/scan.ts';
import { getOrCreate } from '../../lib/memo.ts';
import { capitalise, formatList, plural } from '../../lib/words.ts';
import type { Renderer } from '../../model/kind.ts';
import { type Level, LEVELS } from '../../model/level.ts';
import type { Fact } from '../../model/overview.ts';
import type { Reader, RunDetails, Subject } from '../../model/report.ts';
import type { Renamed } from '../former-names.ts';
import { type NamedScan, readScan, getStatus, STATUSES } from './read.ts';
import { failsAt, getFirstLine, buildLevelTally, PLURALS, buildSections, STATUS_TONES } from './sections.ts';

function summarise({ counts, failures, whyIncomplete }: NamedScan, level: Level): string {
  const found = formatList(LEVELS.flatMap((word) => (counts[word] > 0 ? plural(counts[word], word) : [])));
  if (failures.length > 0) return found ? `The scan failed, with ${found}` : 'The scan failed';
  if (whyIncomplete) return found ? `Incomplete, with ${found}` : 'Incomplete: no results';
  const failing = LEVELS.slice(0, LEVELS.indexOf(level) + 1);
  if (failing.some((word) => counts[word] > 0)) return found;
  return found
    ? `${found}; ${formatList(failing.map((word) => PLURALS[word]))}: none reported`
    : 'Findings: none reported';
}

const describeFinding = ({ level, severity, message }: ScanFinding): string =>
  [capitalise(severity ?? level), message].filter(Boolean).join(': ');

function listSubjects({ findings, failures, scanned, fullPaths }: NamedScan, level: Level): Subject[] {
  // The findings of one tool share one list, which saves memory in a large scan.
  const checksByTool = new Map<string, string[]>();
  const getChecks = (tool = ''): string[] =>
    checksByTool.get(tool) ?? getOrCreate(checksByTool, tool, () => [tool]);
  const toolFailures = failures.map(({ name, pointer, file, tool, message }): Subject => ({
    name,
    pointer,
    file: file || undefined,
    outcome: 'failure',
    status: 'failed',
    isWholeRun: !file,
    reason: getFirstLine(message),
    location: file ? { file, fullPath: fullPaths.get(file) } : undefined,
    checks: getChecks(tool),
    succeedsIfAbsent: true,
  }));
  const listParts = (finding: ScanFinding & Renamed) =>
    finding.parts?.map((part) => ({ ...finding, ...part, name: joinNames(finding.file, part.rule) })) ??
    finding;
  const found = findings.flatMap(listParts).map((finding): Subject => {
    const fails = failsAt(finding, level);
    const file = (scanned !== 'packages' && finding.file) || undefined;
    return {
      name: finding.name,
      formerNames: finding.formerNames,
      pointer: finding.pointer,
      file,
      line: finding.line,
      outcome: fails ? 'failure' : 'other',
      status: getStatus(finding),
      tone: fails ? 'bad' : STATUS_TONES[getStatus(finding)],
      reason: fails ? describeFinding(finding) : undefined,
      causeText: fails ? [finding.rule, finding.message].filter(Boolean).join(': ') : undefined,
      location: fails && file ? { file, line: finding.line, fullPath: fullPaths.get(file) } : undefined,
      title: fails && file ? finding.rule || undefined : undefined,
      checks: getChecks(finding.tool),
      succeedsIfAbsent: true,
      isBelowLevel: !fails && !finding.isSuppressed,
    };
  });
  return [...toolFailures, ...found];
}

/** Says why findings could be missing from the scan. */
function findDoubtCauses(scan: NamedScan): Pick<RunDetails, 'incomplete' | 'isUnfinished'> {
  if (scan.whyIncomplete) return { incomplete: 'A tool’s results are not in the report.' };
  if (!scan.failures.some(({ isFatal }) => isFatal)) return {};
  return scan.findings.length > 0
    ? { isUnfinished: true }
    : { incomplete: 'The scan failed before it found anything.' };
}

const listFacts = ({ tools, counts }: NamedScan): Fact[] => [
  { id: 'tool', title: 'Tool', type: 'status', value: tools.join(', ') },
  ...STATUSES.map((word): Fact => ({
    id: PLURALS[word],
    title: capitalise(PLURALS[word]),
    type: 'number',
    value: counts[word] || undefined,
  })),
];

export const reader: Reader = {
  formsSeries: true,
  isScan: true,
  exactNameParts: 2,
  subjectNoun: 'finding',
  hasLevels: true,
  overview: { id: 'scans', title: 'Scans' },

  read(value, { level = 'error' }) {
    const scan = readScan(value);
    const { tools, unfinishedTools, counts, whyIncomplete, failures, files, unreadFiles } = scan;
    const finishedTools = tools.filter((tool) => !unfinishedTools?.includes(tool));
    return {
      tools,
      startedAt: scan.endTime,
      commit: scan.commit,
      counts: Object.fromEntries(STATUSES.map((word) => [PLURALS[word], counts[word]])),
      ...findDoubtCauses(scan),
      subjects: listSubjects(scan, level),
      outcomeWithoutFailures: whyIncomplete || failures.length > 0 ? 'incomplete' : 'success',
      scope: { checks: finishedTools, files, unreadFiles, absentStatus: 'not found' },
      folder: scan.folder,
      facts: listFacts(scan),
      tallies: () => [buildLevelTally(scan, { isForHistory: true })],
    };
  },
};

export const renderer: Renderer = {
  showsEverything: true,

  headline(value, { level = 'error' }) {
    const scan = readScan(value);
    const { tools, title, counts, whyIncomplete, findings, unreadFiles, ungradedTools = [] } = scan;
    const unread = new Set(unreadFiles).size;
    const caveats = [
      whyIncomplete,
      ...ungradedTools.map((tool) => `${tool} states no levels, so its findings count as errors.`),
      unread > 0 &&
        `${plural(unread, 'file was', 'files were')} ignored or could not be parsed, and may have more.`,
      level !== 'error' &&
        `${capitalise(formatList(LEVELS.slice(1, LEVELS.indexOf(level) + 1).map((word) => PLURALS[word])))} fail too.`,
      findings.length === 0 && !whyIncomplete && 'A scan of no files would say the same.',
    ];
    return {
      title: title ?? `${formatList(tools)} scan`,
      summary: summarise(scan, level),
      caveats: caveats.filter((caveat) => typeof caveat === 'string'),
      bestMark: counts.warning + unread > 0 ? 'neutral' : undefined,
    };
  },

  sections: (value, { level = 'error' }) => buildSections(readScan(value), level),
};
