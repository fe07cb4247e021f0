import { countWhere } from '../lib/lists.ts';
import { formatCount, formatList, formatNonZeroCounts, plural, quote } from '../lib/words.ts';
import type { Renderer } from '../model/kind.ts';
import { byName, type Reader, type Subject } from '../model/report.ts';
import { isJudged, type SubjectsSpec } from './extension.ts';
import { explainUnjudged } from './misfits.ts';
import type { ReadSchema } from './read-schemas.ts';
import { customSections, customTallies } from './sections.ts';
import { groupByStatus } from './statuses.ts';
import { hasRepeatedNames, readAllSubjects } from './subjects.ts';
import { findTime } from './time.ts';

function summarise(rows: readonly Subject[], specs: readonly SubjectsSpec[]): string {
  if (rows.length === 0 && specs.every(({ absent }) => absent)) return 'Findings: none reported';
  const subjects = hasRepeatedNames(rows) ? [...byName(rows).values()] : rows;
  const count = (wanted: Subject['outcome']): number =>
    countWhere(subjects, ({ outcome }) => outcome === wanted);
  const [failed, succeeded] = [count('failure'), count('success')];
  const decided = formatNonZeroCounts([
    [failed, 'failed'],
    [succeeded, 'succeeded'],
  ]);
  return decided.length === 0
    ? `${plural(subjects.length, 'subject')}${specs.some(isJudged) && subjects.length > 0 ? ', of which none succeeded or failed' : ''}`
    : [...decided, ...formatNonZeroCounts([[subjects.length - failed - succeeded, 'neither']])].join(', ');
}

function describeUnlisted(root: unknown, specs: readonly SubjectsSpec[]): string | undefined {
  const words = specs
    .flatMap((spec) => groupByStatus(root, spec).groups)
    .flatMap(({ isUnlisted, status = '', count }) =>
      isUnlisted ? `${quote(status)} (${formatCount(count)})` : [],
    );
  return words.length > 0
    ? `The schema does not say what ${formatList(words)} ${words.length > 1 ? 'mean' : 'means'}.`
    : undefined;
}

/** Sentences about the rows that neither succeeded nor failed because the schema does not cover them. */
function listCaveats(root: unknown, specs: readonly SubjectsSpec[]): string[] {
  const statuses = specs.flatMap((spec) => groupByStatus(root, spec).groups);
  const unjudged = statuses.reduce((total, { noResult, count }) => total + (noResult ? count : 0), 0);
  return [
    describeUnlisted(root, specs) ?? [],
    unjudged > 0 ? `The schema’s “fails” could not judge ${plural(unjudged, 'row')}.` : [],
  ].flat();
}

const mayHideFailure = (root: unknown, specs: readonly SubjectsSpec[]): boolean =>
  specs.some((spec) => groupByStatus(root, spec).groups.some(({ noResult }) => noResult));

function whyIncomplete(root: unknown, specs: readonly SubjectsSpec[]): string | undefined {
  const unlisted = describeUnlisted(root, specs);
  return (
    specs.map((spec) => explainUnjudged(root, spec)).find(Boolean) ??
    (unlisted && `${unlisted} List each status under “success”, “failure” or “other”.`)
  );
}

export function customReader({ schema, extension }: ReadSchema): Reader {
  const { subjects: specs, time } = extension;
  const findingSpecs = specs.filter(({ absent }) => absent);
  return {
    formsSeries: true,
    isScan: specs.length > 0 && findingSpecs.length === specs.length,

    read(value) {
      const [subjects, incomplete] = [readAllSubjects(value, specs), whyIncomplete(value, specs)];
      // A scan that looked and lists nothing has succeeded.
      const hasSuccess =
        findingSpecs.some((spec) => listCaveats(value, [spec]).length === 0) ||
        subjects.some(({ outcome }) => outcome === 'success');
      const checks = findingSpecs.filter((spec) => !explainUnjudged(value, spec)).map(({ at }) => at);
      return {
        startedAt: time === undefined ? undefined : findTime(value, time),
        incomplete,
        subjects,
        outcomeWithoutFailures: incomplete ? 'incomplete' : hasSuccess ? 'success' : 'information',
        scope: findingSpecs.length > 0 ? { checks, absentStatus: 'not found' } : undefined,
        tallies: () => customTallies(value, schema, extension),
      };
    },
  };
}

export function customRenderer({ schema, extension }: ReadSchema, title: string): Renderer {
  const { subjects: specs } = extension;
  return {
    showsEverything: true,

    headline(value) {
      if (specs.length === 0) return { title, summary: 'Its schema does not say how the work went' };
      const rows = readAllSubjects(value, specs);
      const isUnread = rows.length === 0 && whyIncomplete(value, specs);
      return {
        title,
        summary: isUnread ? '0 subjects' : summarise(rows, specs),
        caveats: listCaveats(value, specs),
        bestMark: mayHideFailure(value, specs) ? 'neutral' : undefined,
      };
    },

    sections: (value) => customSections(value, schema, extension),
  };
}
