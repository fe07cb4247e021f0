import { asList, asNumber, asObject, isObject, type JsonObject, getMember } from '../../lib/json.ts';
import { countWhere, groupBy } from '../../lib/lists.ts';
import { childPointer } from '../../lib/pointer.ts';
import { formatList, quote } from '../../lib/words.ts';
import type { Level } from '../../model/level.ts';
import type { Violations } from '../../model/rule.ts';
import { each } from '../../validators/rows.ts';
import type { Format, FormatReader } from '../format.ts';
import { hasKeys } from '../matching.ts';
import { toText } from '../reading.ts';
import type { FindingPart, Scan, ScanFinding } from '../scan.ts';
import * as s from '../schema.ts';
import { compareTotals } from '../totals.ts';

const TOOL = 'npm audit';

export const format: Format = {
  names: [TOOL],
  matches: (value) =>
    getMember(value, 'auditReportVersion') === 2 && isObject(getMember(value, 'vulnerabilities')),
  privateFields: [],
  textHints: [
    { pattern: /# npm audit report/, hint: 'This is what npm audit prints. Run it again with --json.' },
  ],
  describeOtherJson(value) {
    if (hasKeys(value, 'advisories', 'metadata'))
      return 'This is an audit from pnpm or npm 6. Only that of npm 7 and later is read.';
    return hasKeys(getMember(value, 'error'), 'summary', 'detail')
      ? 'This is an error from npm, and no audit: nothing was checked.'
      : undefined;
  },
};

const SEVERITIES = ['info', 'low', 'moderate', 'high', 'critical'];
const severitySchema: s.Schema<string> = { enum: SEVERITIES };

/** An advisory, or the name of another vulnerable package. */
const causeSchema: s.Schema<string | { severity?: string }> = {
  type: ['string', 'object'],
  properties: { title: s.maybeText, url: s.maybeText, severity: severitySchema },
};

export const schema = s.object({
  vulnerabilities: s.record(
    s.object({
      name: s.maybeText,
      severity: severitySchema,
      via: s.list(causeSchema),
      effects: s.maybeList(s.text),
      range: s.maybeText,
      fixAvailable: s.anything(),
    }),
  ),
  metadata: s.maybeObject({ vulnerabilities: s.maybe(s.record(s.number)) }),
});

function checkTotals({ vulnerabilities, metadata }: s.Infer<typeof schema>): Violations {
  const packages = Object.values(vulnerabilities);
  return compareTotals(
    [...SEVERITIES, 'total'].map((word) => [
      `/metadata/vulnerabilities/${word}`,
      metadata?.vulnerabilities?.[word],
      countWhere(packages, ({ severity }) => word === 'total' || severity === word),
    ]),
  );
}

/** Each package has its key as its name, names only listed packages, and is as severe as its advisories. */
const checkReferences = ({ vulnerabilities }: s.Infer<typeof schema>): Violations =>
  each(Object.keys(vulnerabilities), function* (key) {
    const { name, severity = '', via = [], effects } = vulnerabilities[key] ?? {};
    const at = childPointer('/vulnerabilities', key);
    if (name && name !== key)
      yield { at: `${at}/name`, message: `The package ${quote(key)} is named ${quote(name)}.` };
    for (const [list, items] of Object.entries({ via, effects: effects ?? [] }))
      for (const [index, item] of items.entries())
        if (typeof item === 'string' && !Object.hasOwn(vulnerabilities, item))
          yield {
            at: `${at}/${list}/${index}`,
            message: `${quote(item)} is not among the vulnerable packages.`,
          };
        else if (
          typeof item !== 'string' &&
          SEVERITIES.indexOf(item.severity ?? '') > SEVERITIES.indexOf(severity)
        )
          yield {
            at: `${at}/severity`,
            message: `${quote(key)} is ${severity}, but has an advisory that is ${item.severity}.`,
          };
  });

const toLevel = (severity: string): Level =>
  severity === 'info' || severity === 'low' ? 'note' : severity === 'moderate' ? 'warning' : 'error';

function describeFix({ range, fixAvailable }: JsonObject): string {
  const { name, version, isSemVerMajor } = asObject(fixAvailable);
  const update = `Fixed by ${toText(name)} ${toText(version)}${isSemVerMajor ? ', a major update' : ''}.`;
  const fix = name ? update : fixAvailable ? 'npm audit fix mends it.' : 'There is no fix yet.';
  return range ? `Affects ${toText(range)}. ${fix}` : fix;
}

const readAdvisoryId = (url: unknown): string => toText(url).replace(/.*\//, '');

/** Lists each advisory once, and the package itself if a dependency makes it worse than its own advisories. */
function listParts(advisories: readonly JsonObject[], whole: FindingPart): FindingPart[] {
  const parts = [...groupBy(advisories, ({ url }) => readAdvisoryId(url))].map(
    ([rule, same]): FindingPart => {
      const { severity, title } = same.find((advisory) => advisory['severity'] === whole.severity) ?? same[0];
      return { rule, level: toLevel(toText(severity)), severity: toText(severity), message: toText(title) };
    },
  );
  return parts.some(({ level }) => level === whole.level) ? parts : [...parts, whole];
}

function read(report: unknown): Scan {
  const { vulnerabilities, metadata } = asObject(report);
  const findings = Object.entries(asObject(vulnerabilities)).map(([name, given]): ScanFinding => {
    const entry = asObject(given);
    const advisories = asList(entry['via']).filter(isObject);
    const through = asList(entry['via']).filter((cause) => !isObject(cause));
    const distinct = (key: string): string[] => [
      ...new Set(advisories.map((advisory) => toText(advisory[key]))),
    ];
    const severity = toText(entry['severity']);
    const level = toLevel(severity);
    const dependencies = through.length > 0 ? `Depends on ${formatList(through.map(toText))}` : '';
    return {
      level,
      severity,
      pointer: childPointer('/vulnerabilities', name),
      file: name,
      rule: distinct('url').map(readAdvisoryId).toSorted().join(', '),
      message: [...distinct('title'), dependencies].filter(Boolean).join('; '),
      parts: listParts(advisories, { rule: '', level, severity, message: dependencies }),
      hasUnstableMessage: true,
      tool: TOOL,
      help: describeFix(entry),
      link: distinct('url')[0],
    };
  });
  return {
    tools: [TOOL],
    title: TOOL,
    findings,
    statedFailures: ['critical', 'high'].map((word) => ({
      pointer: `/metadata/vulnerabilities/${word}`,
      count: asNumber(getMember(getMember(metadata, 'vulnerabilities'), word)),
    })),
    scanned: 'packages',
    fields: [
      {
        label: 'Dependencies',
        type: 'number',
        value: getMember(getMember(metadata, 'dependencies'), 'total'),
      },
    ],
  };
}

export const reader: FormatReader<Scan> = {
  read,
  rules: { 'findings/totals': checkTotals, 'findings/references': checkReferences },
};
