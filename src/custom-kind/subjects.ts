import { asList, asNumber } from '../lib/json.ts';
import { getOrCreate } from '../lib/memo.ts';
import { isWildcard, matchWildcards } from '../lib/path-pattern.ts';
import { areDistinct, numberRepeats } from '../lib/paths.ts';
import { childPointer, type Path, toPath, toPointer } from '../lib/pointer.ts';
import type { Subject } from '../model/report.ts';
import { isWithheld } from '../privacy/withhold.ts';
import { describeReads } from './expressions.ts';
import type { SubjectsSpec } from './extension.ts';
import { eachMatch } from './paths.ts';
import { perDocument } from './per-document.ts';
import { EVERY_PARENT, keyReader } from './row-keys.ts';
import { groupByStatus, toDisplayText } from './statuses.ts';

function nameReader(
  root: unknown,
  { at, name = [] }: SubjectsSpec,
): (row: unknown, path: Path, index: number) => string {
  const steps = toPath(at);
  const readers = name.map((key) => ({ read: keyReader(key, root), isMany: key.startsWith(EVERY_PARENT) }));
  return (row, path, index) => {
    let joined = '';
    let isHidden = false;
    for (const { read, isMany } of readers) {
      const part = read(row, path);
      const text = isMany ? asList(part).map(toDisplayText).filter(Boolean).join(' ') : toDisplayText(part);
      joined = joined && text ? `${joined} ${text}` : joined || text;
      isHidden ||= isMany ? asList(part).some(isWithheld) : isWithheld(part);
    }
    // Withheld names all read alike, so they are numbered to stay distinct.
    if (isHidden) return `${joined} ${index + 1}`;
    return (
      joined ||
      (steps.some(isWildcard) ? (matchWildcards(path, steps) ?? []).flat() : path).join(' ') ||
      'The document'
    );
  };
}

const itemPointers = new WeakMap<SubjectsSpec, string[]>();

/**
 * Returns a function that builds a subject's pointer. It reuses the list's pointer, which all rows of the list
 * share.
 */
function createPointerBuilder(spec: SubjectsSpec): (path: Path, parent: unknown) => string {
  const steps = toPath(spec.at);
  // If the path leads to a single list, every run has the same pointers, so the runs share those strings.
  const shared =
    steps.findIndex(isWildcard) === steps.length - 1 && steps.at(-1) === '*'
      ? getOrCreate(itemPointers, spec, () => [])
      : undefined;
  let list: unknown;
  let listPointer = '';
  return (path, parent) => {
    const key = path[path.length - 1];
    if (key === undefined) return '';
    if (parent !== list || parent === undefined) [list, listPointer] = [parent, toPointer(path.slice(0, -1))];
    return shared && typeof key === 'number'
      ? (shared[key] ??= childPointer(listPointer, key))
      : childPointer(listPointer, key);
  };
}

const listSubjects = perDocument((root, spec: SubjectsSpec): Subject[] => {
  const [readName, makePointer] = [nameReader(root, spec), createPointerBuilder(spec)];
  const readReason = spec.reason === undefined ? undefined : keyReader(spec.reason, root);
  const { at, fails, absent, measures } = spec;
  const measureReaders = Object.entries(measures ?? {}).map(
    ([name, key]) => [name, keyReader(key, root)] as const,
  );
  const { byRow } = groupByStatus(root, spec);
  const subjects: Subject[] = [];
  eachMatch(root, toPath(at), (row, path, parent) => {
    const { outcome = 'other', status } = byRow[subjects.length] ?? {};
    // Every row that did not succeed gets its reason, since a row whose status is withheld may have failed.
    const reason = outcome === 'success' ? '' : toDisplayText(readReason?.(row, path));
    subjects.push({
      name: readName(row, path, subjects.length),
      outcome,
      status,
      reason:
        reason || (fails && outcome === 'failure' ? `${fails}: ${describeReads(fails, path, root)}` : ''),
      pointer: makePointer(path, parent),
      measures:
        measures &&
        Object.fromEntries(measureReaders.map(([name, read]) => [name, asNumber(read(row, path))])),
    });
  });
  if (!absent) return subjects;
  const [names, checks] = [numberRepeats(subjects.map(({ name }) => name)), [at]];
  return subjects.map((subject, row) => ({
    ...subject,
    name: names[row] ?? '',
    checks: subject.outcome === 'success' ? undefined : checks,
    succeedsIfAbsent: true,
    isBelowLevel: subject.outcome === 'other',
  }));
});

/** The subjects of one table. They are plain data, so keeping a subject does not keep its document in memory. */
export function readSubjects(root: unknown, spec: SubjectsSpec | undefined): Subject[] {
  return spec && typeof root === 'object' && root !== null ? listSubjects(root, spec) : [];
}

/** The subjects of all tables. A name that an earlier table also has gets its table's path as a suffix. */
export function readAllSubjects(root: unknown, specs: readonly SubjectsSpec[]): Subject[] {
  if (specs.length === 1) return readSubjects(root, specs[0]);
  const earlier = new Set<string>();
  return specs.flatMap((spec) => {
    const table = toPath(spec.at)
      .filter((step) => !isWildcard(step))
      .join(' ');
    const subjects = readSubjects(root, spec).map((subject) =>
      earlier.has(subject.name) ? { ...subject, name: `${subject.name} (${table})` } : subject,
    );
    for (const { name } of subjects) earlier.add(name);
    return subjects;
  });
}

export const hasRepeatedNames = (subjects: readonly Subject[]): boolean =>
  !areDistinct(subjects.map(({ name }) => name));
