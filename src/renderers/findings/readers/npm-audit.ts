import { asList, asObject, isObject, type JsonObject, member } from '../../../lib/json.ts';
import { childPointer } from '../../../lib/pointer.ts';
import { listInWords } from '../../../lib/words.ts';
import type { Level } from '../../../model/level.ts';
import { textOf } from '../../reading.ts';
import type { FindingRow, Scan } from '../scan.ts';

const TOOL = 'npm audit';

const levelOf = (severity: string): Level =>
  severity === 'critical' || severity === 'high' ? 'error' : severity === 'moderate' ? 'warning' : 'note';

function helpOf({ range, fixAvailable }: JsonObject): string {
  const { name, version, isSemVerMajor } = asObject(fixAvailable);
  const update = `Fixed by ${textOf(name)} ${textOf(version)}${isSemVerMajor ? ', a major update' : ''}.`;
  const fix = name ? update : fixAvailable ? 'npm audit fix mends it.' : 'There is no fix yet.';
  return range ? `Affects ${textOf(range)}. ${fix}` : fix;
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
    return {
      level: levelOf(severity),
      severity,
      pointer: childPointer('/vulnerabilities', name),
      file: name,
      rule: distinct('url')
        .map((url) => url.slice(url.lastIndexOf('/') + 1))
        .toSorted()
        .join(', '),
      message: [
        ...distinct('title'),
        ...(through.length > 0 ? [`Depends on ${listInWords(through.map(textOf))}`] : []),
      ].join('; '),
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
