import type { InspectedDocument } from '../inspection/inspected.ts';
import { groupBy, sum } from '../lib/lists.ts';
import { lazily } from '../lib/memo.ts';
import { LEVELS } from '../model/level.ts';
import type { Problem } from '../model/problem.ts';
import { toDocument } from '../model/route.ts';
import type { Section, Table } from '../model/section.ts';
import { SEVERITY_TONES } from '../model/tones.ts';
import { asStatus, buildTable } from '../renderers/build.ts';

/** One rule's problems in one document. */
interface Breach {
  document: InspectedDocument;
  first: Problem;
  count: number;
}

function listBreaches(document: InspectedDocument): Breach[] {
  return [...groupBy(document.problems, ({ rule }) => rule)].map(([rule, problems]) => ({
    document,
    first: problems[0],
    count: problems.length + (document.checks.find(({ id }) => id === rule)?.omitted ?? 0),
  }));
}

function buildBreachTable(breaches: readonly Breach[]): Table {
  return buildTable(breaches, {
    identity: ({ document }) => document.label,
    destination: ({ document, first: { rule, target } }) => ({
      ...toDocument(document.id, target),
      problem: { rule, pointer: target },
    }),
    columns: [
      { id: 'rule', title: 'Document', type: 'code', value: ({ document }) => document.label },
      { id: 'problems', title: 'Problems', type: 'number', value: ({ count }) => count },
      { id: 'message', title: 'First problem', type: 'long', value: ({ first }) => first.message },
    ],
  });
}

/** A table of the broken rules, the worst and commonest first. Each row opens to the documents that break the rule. */
export function problemsByRuleSections(documents: readonly InspectedDocument[]): Section[] {
  const byRule = [...groupBy(documents.flatMap(listBreaches), ({ first }) => first.rule).values()].toSorted(
    (a, b) =>
      LEVELS.indexOf(a[0].first.severity) - LEVELS.indexOf(b[0].first.severity) || b.length - a.length,
  );
  if (byRule.length === 0) return [];
  const children = byRule.map((breaches) => lazily(() => buildBreachTable(breaches)));
  const rules = buildTable(byRule, {
    identity: ([{ first }]) => first.rule,
    children: (_, index) => children[index]?.(),
    columns: [
      { id: 'rule', title: 'Rule', type: 'code', value: ([{ first }]) => first.rule },
      {
        id: 'severity',
        title: 'Severity',
        ...asStatus(SEVERITY_TONES),
        value: ([{ first }]) => first.severity,
      },
      { id: 'documents', title: 'Documents', type: 'number', value: (breaches) => breaches.length },
      {
        id: 'problems',
        title: 'Problems',
        type: 'number',
        value: (breaches) => sum(breaches.map(({ count }) => count)),
      },
      { id: 'message', title: 'First problem', type: 'long', value: ([{ first }]) => first.message },
    ],
  });
  return [{ id: 'problems', title: 'Problems by rule', table: rules }];
}
