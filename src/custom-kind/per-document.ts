type Derive<Spec, Result> = (root: unknown, spec: Spec) => Result;

/**
 * Caches a function's result for the latest document, because its rules, headline, outcome and tallies all need that
 * result. A larger cache would keep every run's results until a full garbage collection.
 */
export function perDocument<Spec extends object, Result>(derive: Derive<Spec, Result>): Derive<Spec, Result> {
  const latest = new WeakMap<Spec, WeakMap<object, Result>>();
  return (root, spec) => {
    if (typeof root !== 'object' || root === null) return derive(root, spec);
    const known = latest.get(spec)?.get(root);
    if (known !== undefined) return known;
    const result = derive(root, spec);
    latest.set(spec, new WeakMap([[root, result]]));
    return result;
  };
}
