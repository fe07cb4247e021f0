import { asObject } from '../lib/json.ts';
import { getOrCreate } from '../lib/memo.ts';
import { parentPointer } from '../lib/pointer.ts';
import type { SchemaError } from './check.ts';
import { describeSeveralMatches } from './messages.ts';

/** Checks the union's value against one branch, reports each error, and returns how many there were. */
type Branch = () => number;

/** An `anyOf` or a `oneOf`, with the value that it checks. */
interface Union {
  keyword: 'anyOf' | 'oneOf';
  instancePath: string;
  parentSchema: object;
  data: unknown;
}

interface Trial {
  index: number;
  errorCount: number;
  /** The first sign that another branch was meant: the value's type or tag is not this branch's. */
  mismatch?: SchemaError;
}

/** Why a value fails a union: an error of the union itself, the errors of the nearest branch, or both. */
interface Failure {
  error?: SchemaError;
  nearest?: number;
}

function isMismatch({ keyword, instancePath }: SchemaError, union: Union): boolean {
  return instancePath === union.instancePath
    ? ['type', 'const', 'enum'].includes(keyword)
    : keyword === 'const' && parentPointer(instancePath) === union.instancePath;
}

/** A branch of another type is further from the value than one with another tag. */
function distance({ mismatch }: Trial, union: Union): number {
  if (!mismatch) return 0;
  return mismatch.instancePath === union.instancePath ? 2 : 1;
}

/** Replaces a mismatch with one error that names what every branch would allow at its pointer. */
function withAlternatives(mismatch: SchemaError, trials: readonly Trial[], union: Union): SchemaError {
  const anyOf = trials.flatMap((trial) =>
    trial.mismatch?.instancePath === mismatch.instancePath ? [trial.mismatch.parentSchema] : [],
  );
  const { expected, because } =
    mismatch.instancePath === union.instancePath ? asObject(union.parentSchema) : {};
  return { ...mismatch, parentSchema: { anyOf, expected, because } };
}

/** One run of a schema that `tools/ajv-plugin.ts` compiled. The compiled code calls it for errors and unions. */
export class CompiledRun {
  /** Caches each union's result for a list or object. Branches that share a recursive member would otherwise double the work at each level. */
  readonly #failures = new Map<object, WeakMap<object, Failure | null>>();

  constructor(public onError: (error: SchemaError) => void) {}

  /** Whether the value fits the union. If not, only the errors of the branch that was meant are reported. */
  fitsUnion(union: Union, branchSchemas: object, branches: readonly Branch[]): boolean {
    const known = getOrCreate(this.#failures, branchSchemas, () => new WeakMap<object, Failure | null>());
    const check = (): Failure | null => this.#findFailure(union, branches);
    const { data } = union;
    const failure = typeof data === 'object' && data !== null ? getOrCreate(known, data, check) : check();
    if (failure?.error) this.onError(failure.error);
    if (failure?.nearest !== undefined) branches[failure.nearest]?.();
    return failure === null;
  }

  #findFailure(union: Union, branches: readonly Branch[]): Failure | null {
    const { onError } = this;
    const trials = branches.map((branch, index): Trial => {
      let mismatch: SchemaError | undefined;
      this.onError = (error) => (mismatch ??= isMismatch(error, union) ? error : undefined);
      const errorCount = branch();
      return { index, errorCount, mismatch };
    });
    this.onError = onError;

    const matches = trials.filter(({ errorCount }) => errorCount === 0).length;
    if (matches > 1 && union.keyword === 'oneOf')
      return { error: { ...union, params: {}, message: describeSeveralMatches(matches) } };
    if (matches > 0) return null;
    const [nearest] = trials.toSorted(
      (a, b) => distance(a, union) - distance(b, union) || a.errorCount - b.errorCount,
    );
    return {
      error: nearest?.mismatch && withAlternatives(nearest.mismatch, trials, union),
      nearest: nearest?.index,
    };
  }
}
