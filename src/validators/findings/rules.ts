import { childPointer } from '../../lib/pointer.ts';
import { quote } from '../../lib/words.ts';
import type { Findings, Rule } from '../../model/rule.ts';
import { each } from '../rows.ts';
import { total, wrongTotals } from '../variants.ts';
import type { EslintReport } from './schemas/eslint.ts';
import type { NpmAuditReport } from './schemas/npm-audit.ts';
import type { SarifReport } from './schemas/sarif.ts';

export const TOTALS = {
  id: 'findings/totals',
  severity: 'warning',
  description:
    'ESLint’s counts for each file equal its messages, and npm’s counts equal its packages. SARIF has none.',
} as const;

export const REFERENCES = {
  id: 'findings/references',
  severity: 'note',
  description:
    'In SARIF, an artifact’s `index` exists and agrees with its `uri`. In an npm audit, each package has its key as its name, names only listed packages, and is as severe as its advisories.',
} as const;

const eslintTotals: Rule<EslintReport> = {
  ...TOTALS,
  check(report) {
    const [files, list] = Array.isArray(report) ? [report, ''] : [report.results, '/results'];
    return each(files, (file, index) => {
      const errors = file.messages.filter(({ fatal, severity }) => fatal || severity === 2);
      const warnings = file.messages.filter(({ fatal, severity }) => !fatal && severity !== 2);
      const at = `${list}/${index}`;
      return wrongTotals([
        total(`${at}/errorCount`, file.errorCount, errors),
        total(`${at}/warningCount`, file.warningCount, warnings),
        total(`${at}/fatalErrorCount`, file.fatalErrorCount, errors, ({ fatal }) => fatal),
        total(`${at}/fixableErrorCount`, file.fixableErrorCount, errors, ({ fix }) => fix),
        total(`${at}/fixableWarningCount`, file.fixableWarningCount, warnings, ({ fix }) => fix),
      ]).values();
    });
  },
};

const SEVERITIES = ['info', 'low', 'moderate', 'high', 'critical'];

const auditTotals: Rule<NpmAuditReport> = {
  ...TOTALS,
  *check({ vulnerabilities, metadata }) {
    const packages = Object.values(vulnerabilities);
    yield* wrongTotals(
      [...SEVERITIES, 'total'].map((word) =>
        total(
          `/metadata/vulnerabilities/${word}`,
          metadata?.vulnerabilities?.[word],
          packages,
          ({ severity }) => word === 'total' || severity === word,
        ),
      ),
    );
  },
};

const auditReferences: Rule<NpmAuditReport> = {
  ...REFERENCES,
  check: ({ vulnerabilities }) =>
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
    }),
};

const sarifReferences: Rule<SarifReport> = {
  ...REFERENCES,
  check: ({ runs }): Findings =>
    each(runs, ({ results, artifacts }, run) =>
      each(results, ({ locations }, row) => {
        const { index = -1, uri } = locations?.[0]?.physicalLocation?.artifactLocation ?? {};
        if (index === null || index < 0) return undefined;
        const artifact = artifacts?.[index];
        if (artifact && (!uri || uri === (artifact.location?.uri ?? uri))) return undefined;
        const at = `/runs/${run}/results/${row}/locations/0/physicalLocation/artifactLocation/index`;
        return {
          at,
          message: artifact
            ? `Artifact ${index} is another file than this location’s uri.`
            : `The run has no artifact ${index}.`,
        };
      }),
    ),
};

export const eslintRules = [eslintTotals];
export const auditRules = [auditTotals, auditReferences];
export const sarifRules = [sarifReferences];
