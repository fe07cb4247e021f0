import { asList, asObject, isObject, type JsonObject, member } from '../../../lib/json.ts';
import { groupBy } from '../../../lib/lists.ts';
import { childPointer } from '../../../lib/pointer.ts';
import { listInWords } from '../../../lib/words.ts';
import type { Level } from '../../../model/level.ts';
import { textOf } from '../../reading.ts';
import type { FindingPart, FindingRow, Scan } from '../scan.ts';

const TOOL = 'npm audit';

const levelOf = (severity: string): Level =>
  severity === 'critical' || severity === 'high' ? 'error' : severity === 'moderate' ? 'warning' : 'note';

function helpOf({ range, fixAvailable }: JsonObject): string {
  const { name, version, isSemVerMajor } = asObject(fixAvailable);
  const update = `Fixed by ${textOf(name)} ${textOf(version)}${isSemVerMajor ? ', a major update' : ''}.`;
  const fix = name ? update : fixAvailable ? 'npm audit fix mends it.' : 'There is no fix yet.';
  return range ? `Affects ${textOf(range)}. ${fix}` : fix;
}

const idOf = (url: unknown): string => textOf(url).replace(/.*\//, '');

/** Each advisory once, and the package itself if it is worse than they are, through what it depends on. */
function partsOf(advisories: readonly JsonObject[], whole: FindingPart): FindingPart[] {
  const parts = [...groupBy(advisories, ({ url }) => idOf(url))].map(([rule, same]): FindingPart => {
    const { severity, title } = same.find((advisory) => advisory['severity'] === whole.severity) ?? same[0];
    return { rule, level: levelOf(textOf(severity)), severity: textOf(severity), message: textOf(title) };
  });
  return parts.some(({ level }) => level === whole.level) ? parts : [...parts, whole];
}

export function readNpmAudit(report: unknown): Scan {
  const { vulnerabilities, metadata } = asObject(report);
  const rows = Object.entries(asObject(vulnerabilities)).map(([name, given]): FindingRow => {
    const entry = asObject(given);
    const advisories = asList(entry['via']).filter(isObject);
    const through = asList(entry['via']).filter((cause) => !isObject(cause));
    const distinct = (key: string): string[] => [
      ...new Set(advisories.map((advisory) => textOf(advisory[key]))),
    ];
    const severity = textOf(entry['severity']);
    const level = levelOf(severity);
    const dependencies = through.length > 0 ? `Depends on ${listInWords(through.map(textOf))}` : '';
    return {
      level,
      severity,
      pointer: childPointer('/vulnerabilities', name),
      file: name,
      rule: distinct('url').map(idOf).toSorted().join(', '),
      message: [...distinct('title'), dependencies].filter(Boolean).join('; '),
      parts: partsOf(advisories, { rule: '', level, severity, message: dependencies }),
      hasLooseMessage: true,
      tool: TOOL,
      help: helpOf(entry),
      link: distinct('url')[0],
    };
  });
  return {
    tools: [TOOL],
    finishedTools: [TOOL],
    title: TOOL,
    rows,
    failures: [],
    unreadFiles: [],
    isAudit: true,
    fields: [
      { label: 'Dependencies', type: 'number', value: member(member(metadata, 'dependencies'), 'total') },
    ],
  };
}
