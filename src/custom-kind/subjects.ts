import { getOrMake } from '../lib/memo.ts';
import { childPointer, type Path, toPath, toPointer } from '../lib/pointer.ts';
import type { Subject } from '../model/outcome.ts';
import { isWithheld } from '../privacy/withhold.ts';
import type { SubjectsSpec } from './extension.ts';
import { eachMatch, partReader, starsOf } from './paths.ts';
import { perDocument } from './per-document.ts';
import { statusesOf, textOf } from './statuses.ts';

function nameReader({ at, name = [] }: SubjectsSpec): (row: unknown, path: Path, index: number) => string {
  const [steps, readers] = [toPath(at), name.map(partReader)];
  return (row, path, index) => {
    let joined = '';
    let isHidden = false;
    for (const read of readers) {
      const part = read(row);
      const text = textOf(part);
      joined = joined && text ? `${joined} ${text}` : joined || text;
      isHidden ||= isWithheld(part);
    }
    // Withheld names all read alike, so they are numbered to stay distinct.
    if (isHidden) return `${joined} ${index + 1}`;
    return joined || (steps.includes('*') ? starsOf(path, steps) : path).join(' ') || 'The document';
  };
}

const itemPointers = new WeakMap<SubjectsSpec, string[]>();

/** Makes the pointers of the subjects. The rows of a list share all but their last step. */
function pointerMaker(spec: SubjectsSpec): (path: Path, parent: unknown) => string {
  const steps = toPath(spec.at);
  // Where the path leads to one list, every run has the same pointers.
  const shared =
    steps.indexOf('*') === steps.length - 1 ? getOrMake(itemPointers, spec, () => []) : undefined;
  let list: unknown;
  let listPointer = '';
  return (path, parent) => {
    const key = path[path.length - 1];
    if (key === undefined) return '';
    if (parent !== list) [list, listPointer] = [parent, toPointer(path.slice(0, -1))];
    return shared && typeof key === 'number'
      ? (shared[key] ??= childPointer(listPointer, key))
      : childPointer(listPointer, key);
  };
}

const listSubjects = perDocument((root, spec: SubjectsSpec): Subject[] => {
  const [nameOf, pointerOf] = [nameReader(spec), pointerMaker(spec)];
  const reasonIn = spec.reason === undefined ? undefined : partReader(spec.reason);
  const { byRow } = statusesOf(root, spec);
  const subjects: Subject[] = [];
  eachMatch(root, toPath(spec.at), (row, path, parent) => {
    const { outcome = 'other', status } = byRow[subjects.length] ?? {};
    subjects.push({
      name: nameOf(row, path, subjects.length),
      outcome,
      status,
      // A row whose status is withheld may have failed.
      reason: outcome === 'success' ? '' : textOf(reasonIn?.(row)),
      pointer: pointerOf(path, parent),
    });
  });
  return subjects;
});

/** Subjects are plain data, so that keeping one does not keep its document. */
export function subjectsOf(root: unknown, spec: SubjectsSpec | undefined): Subject[] {
  return spec && typeof root === 'object' && root !== null ? listSubjects(root, spec) : [];
}

export function hasRepeatedNames(subjects: readonly Subject[]): boolean {
  const names = new Set<string>();
  for (const { name } of subjects) names.add(name);
  return names.size < subjects.length;
}
