import { getOrMake } from '../lib/memo.ts';
import type { SubjectsSpec } from './extension.ts';

type Derive<Result> = (root: unknown, spec: SubjectsSpec) => Result;

/** Remembers a result while its document lives, because the headline, the outcome and the tallies all ask for it. */
export function perDocument<Result>(derive: Derive<Result>): Derive<Result> {
  const results = new WeakMap<SubjectsSpec, WeakMap<object, Result>>();
  return (root, spec) => {
    if (typeof root !== 'object' || root === null) return derive(root, spec);
    const byRoot = getOrMake(results, spec, () => new WeakMap<object, Result>());
    return getOrMake(byRoot, root, () => derive(root, spec));
  };
}
