import { getOrMake } from '../../lib/memo.ts';
import { plainText } from '../../lib/json.ts';
import { toPointer } from '../../lib/pointer.ts';
import type { Subject } from '../../model/outcome.ts';
import { find, outcomeOf, partOf, type SubjectsSpec } from '../../validators/custom/extension.ts';
import { readable } from '../shape-columns.ts';

const found = new WeakMap<SubjectsSpec, WeakMap<object, Subject[]>>();

function listSubjects(root: unknown, spec: SubjectsSpec): Subject[] {
  const { at, name = [], status, reason } = spec;
  const textIn = (row: unknown, key: string | undefined): string =>
    key === undefined ? '' : plainText(readable(partOf(row, key) ?? undefined));
  return find(root, at).map(({ value, path, stars }) => ({
    name:
      name
        .map((key) => textIn(value, key))
        .filter(Boolean)
        .join(' ') || (stars.length > 0 ? stars : path).join(' '),
    outcome: outcomeOf(value, spec),
    status: textIn(value, status) || undefined,
    reason: textIn(value, reason),
    pointer: toPointer(path),
  }));
}

/** The headline, the outcome, the table and the history all ask for them. */
export function subjectsOf(root: unknown, spec: SubjectsSpec | undefined): Subject[] {
  if (!spec || typeof root !== 'object' || root === null) return [];
  return getOrMake(
    getOrMake(found, spec, () => new WeakMap<object, Subject[]>()),
    root,
    () => listSubjects(root, spec),
  );
}
