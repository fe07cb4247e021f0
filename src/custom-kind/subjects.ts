import { plainText } from '../lib/json.ts';
import { childPointer, type Path, toPath, toPointer } from '../lib/pointer.ts';
import type { Subject } from '../model/outcome.ts';
import { isWithheld } from '../privacy/withhold.ts';
import { readable } from '../renderers/shape/columns.ts';
import { outcomeReader, type SubjectsSpec } from './extension.ts';
import { eachMatch, partReader, starsOf } from './paths.ts';
import { perDocument } from './per-document.ts';

export const textOf = (part: unknown): string =>
  part === undefined || part === null ? '' : plainText(readable(part));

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

/** Makes the pointers of one path's matches. The rows of a list share all but their last step. */
function pointerMaker(): (path: Path, parent: unknown) => string {
  let list: unknown;
  let listPointer = '';
  return (path, parent) => {
    const key = path[path.length - 1];
    if (parent !== list) [list, listPointer] = [parent, toPointer(path.slice(0, -1))];
    return key === undefined ? '' : childPointer(listPointer, key);
  };
}

const listSubjects = perDocument((root, spec): Subject[] => {
  const [nameOf, outcomeOf, pointerOf] = [nameReader(spec), outcomeReader(spec), pointerMaker()];
  const [statusIn, reasonIn] = [spec.status, spec.reason].map((key) =>
    key === undefined ? undefined : partReader(key),
  );
  const subjects: Subject[] = [];
  eachMatch(root, toPath(spec.at), (row, path, parent) => {
    const status = statusIn?.(row);
    subjects.push({
      name: nameOf(row, path, subjects.length),
      outcome: outcomeOf(status),
      status: textOf(status) || undefined,
      reason: textOf(reasonIn?.(row)),
      pointer: pointerOf(path, parent),
    });
  });
  return subjects;
});

/** Subjects are plain data, so that keeping one does not keep its document. */
export function subjectsOf(root: unknown, spec: SubjectsSpec | undefined): Subject[] {
  return spec && typeof root === 'object' && root !== null ? listSubjects(root, spec) : [];
}
