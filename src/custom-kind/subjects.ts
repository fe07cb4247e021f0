import { asList } from '../lib/json.ts';
import { getOrMake } from '../lib/memo.ts';
import { isWildcard, wildcardsIn } from '../lib/path-pattern.ts';
import { numberRepeats } from '../lib/paths.ts';
import { childPointer, type Path, toPath, toPointer } from '../lib/pointer.ts';
import type { Subject } from '../model/report.ts';
import { isWithheld } from '../privacy/withhold.ts';
import { describeReads } from './expressions.ts';
import type { SubjectsSpec } from './extension.ts';
import { eachMatch } from './paths.ts';
import { perDocument } from './per-document.ts';
import { EVERY_PARENT, keyReader } from './row-keys.ts';
import { statusesOf, textOf } from './statuses.ts';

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
      const text = isMany ? asList(part).map(textOf).filter(Boolean).join(' ') : textOf(part);
      joined = joined && text ? `${joined} ${text}` : joined || text;
      isHidden ||= isMany ? asList(part).some(isWithheld) : isWithheld(part);
    }
    // Withheld names all read alike, so they are numbered to stay distinct.
    if (isHidden) return `${joined} ${index + 1}`;
    return (
      joined ||
      (steps.some(isWildcard) ? (wildcardsIn(path, steps) ?? []).flat() : path).join(' ') ||
      'The document'
    );
  };
}

const itemPointers = new WeakMap<SubjectsSpec, string[]>();

/** Makes the pointers of the subjects. The rows of a list share all but their last step. */
function pointerMaker(spec: SubjectsSpec): (path: Path, parent: unknown) => string {
  const steps = toPath(spec.at);
  // Where the path leads to one list, every run has the same pointers.
  const shared =
    steps.findIndex(isWildcard) === steps.length - 1 && steps.at(-1) === '*'
      ? getOrMake(itemPointers, spec, () => [])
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
  const [nameOf, pointerOf] = [nameReader(root, spec), pointerMaker(spec)];
  const reasonIn = spec.reason === undefined ? undefined : keyReader(spec.reason, root);
  const { at, fails, absent } = spec;
  const { byRow } = statusesOf(root, spec);
  const subjects: Subject[] = [];
  eachMatch(root, toPath(at), (row, path, parent) => {
    const { outcome = 'other', status } = byRow[subjects.length] ?? {};
    // A row whose status is withheld may have failed.
    const reason = outcome === 'success' ? '' : textOf(reasonIn?.(row, path));
    subjects.push({
      name: nameOf(row, path, subjects.length),
      outcome,
      status,
      reason:
        reason || (fails && outcome === 'failure' ? `${fails}: ${describeReads(fails, path, root)}` : ''),
      pointer: pointerOf(path, parent),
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

/** Subjects are plain data, so that keeping one does not keep its document. */
export function subjectsOf(root: unknown, spec: SubjectsSpec | undefined): Subject[] {
  return spec && typeof root === 'object' && root !== null ? listSubjects(root, spec) : [];
}

/** The subjects of several tables. A name that an earlier table has too gets the words of its path. */
export function subjectsOfAll(root: unknown, specs: readonly SubjectsSpec[]): Subject[] {
  if (specs.length === 1) return subjectsOf(root, specs[0]);
  const earlier = new Set<string>();
  return specs.flatMap((spec) => {
    const table = toPath(spec.at)
      .filter((step) => !isWildcard(step))
      .join(' ');
    const subjects = subjectsOf(root, spec).map((subject) =>
      earlier.has(subject.name) ? { ...subject, name: `${subject.name} (${table})` } : subject,
    );
    for (const { name } of subjects) earlier.add(name);
    return subjects;
  });
}

export function hasRepeatedNames(subjects: readonly Subject[]): boolean {
  const names = new Set<string>();
  for (const { name } of subjects) names.add(name);
  return names.size < subjects.length;
}
