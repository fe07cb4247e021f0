import { plainText } from '../lib/json.ts';
import { getOrMake } from '../lib/memo.ts';
import { toPointer } from '../lib/pointer.ts';
import type { Subject } from '../model/outcome.ts';
import { isWithheld } from '../privacy/withhold.ts';
import { readable } from '../renderers/shape/columns.ts';
import { find, type Match, outcomeOf, partOf, type SubjectsSpec } from './extension.ts';

const found = new WeakMap<SubjectsSpec, WeakMap<object, Subject[]>>();

function listSubjects(root: unknown, spec: SubjectsSpec): Subject[] {
  const { at, name = [], status, reason } = spec;
  const textIn = (row: unknown, key: string | undefined): string =>
    key === undefined ? '' : plainText(readable(partOf(row, key) ?? undefined));
  const nameOf = ({ value, path, stars }: Match, index: number): string => {
    const joined = name
      .map((key) => textIn(value, key))
      .filter(Boolean)
      .join(' ');
    // Withheld names all read alike, so they are numbered to stay distinct.
    if (name.some((key) => isWithheld(partOf(value, key)))) return `${joined} ${index + 1}`;
    return joined || (stars.length > 0 ? stars : path).join(' ') || 'The document';
  };
  return find(root, at).map((match, index) => ({
    name: nameOf(match, index),
    outcome: outcomeOf(match.value, spec),
    status: textIn(match.value, status) || undefined,
    reason: textIn(match.value, reason),
    pointer: toPointer(match.path),
  }));
}

/** Cached, because the headline, the outcome, the table and the history all ask for the subjects. */
export function subjectsOf(root: unknown, spec: SubjectsSpec | undefined): Subject[] {
  if (!spec || typeof root !== 'object' || root === null) return [];
  return getOrMake(
    getOrMake(found, spec, () => new WeakMap<object, Subject[]>()),
    root,
    () => listSubjects(root, spec),
  );
}
