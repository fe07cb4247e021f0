import { isList, isObject } from '../lib/json.ts';
import { ANY_DEPTH, isWildcard } from '../lib/path-pattern.ts';
import { toPath } from '../lib/pointer.ts';
import type { SensitiveField } from '../model/sensitive.ts';
import { Matcher, type OnFound, type Parent } from './matcher.ts';
import { withoutRepeatSuffix } from './repeated-keys.ts';

/** A field, with the steps of its path that are still to take. */
interface Trail {
  field: SensitiveField;
  steps: readonly string[];
}

/** How far the paths have come at some value. All the rows of a list share one state, so each key is judged once. */
interface State {
  /** The fields whose paths end here. */
  ends: readonly SensitiveField[];
  trails: readonly Trail[];
  next: Map<string, State>;
}

const MAX_CACHED_KEYS = 10_000;

function toState(given: readonly Trail[]): State {
  // `**` may stand for no step at all.
  const expand = ({ field, steps }: Trail): Trail[] => [
    { field, steps },
    ...(steps[0] === ANY_DEPTH && steps.length > 1 ? expand({ field, steps: steps.slice(1) }) : []),
  ];
  const trails = given
    .flatMap(expand)
    .filter(
      ({ field, steps }, index, all) =>
        index === all.findIndex((other) => other.field === field && other.steps.length === steps.length),
    );
  return {
    ends: trails.filter(({ steps }) => steps.length === 0).map(({ field }) => field),
    trails: trails.filter(({ steps }) => steps.length > 0),
    next: new Map(),
  };
}

/** Visits each occurrence of these fields on their paths, in one walk. Of two fields, the earlier one wins. */
export function findOnPaths(root: unknown, fields: readonly SensitiveField[], onFound: OnFound): void {
  const matcher = new Matcher([]);
  const trails = fields.flatMap((field): Trail[] =>
    // A trailing `**` is dropped: matching the value itself covers all that it holds.
    field.path ? [{ field, steps: toPath(field.path.replace(/(.)(\/\*\*)+$/, '$1')) }] : [],
  );
  const namedSteps = new Set(trails.flatMap(({ steps }) => steps));

  const advance = ({ field, steps }: Trail, key: string): Trail[] => {
    const [step = '', ...rest] = steps;
    if (step === ANY_DEPTH && rest.length > 0) return [{ field, steps }];
    // Only a field that is known by its key is also found under another spelling.
    const isSame = field.key ? matcher.isSameKey(key, step) : withoutRepeatSuffix(key) === step;
    return isWildcard(step) || isSame ? [{ field, steps: rest }] : [];
  };
  const getNext = (state: State, key: string): State => {
    let next = state.next.get(key);
    if (next) return next;
    next = toState(state.trails.flatMap((trail) => advance(trail, key)));
    // Under `**`, most keys lead back to the same state.
    const isUnchanged = next.ends.length === 0 && state.ends.length === 0 && haveSameTrails(next, state);
    if (isUnchanged) next = state;
    if (state.next.size < MAX_CACHED_KEYS) state.next.set(key, next);
    return next;
  };

  const path: (string | number)[] = [];
  const enter = (parent: Parent, key: string | number, value: unknown, state: State): void => {
    const field = state.ends.find((end) => matcher.applies(end, parent, key, value));
    if (field) onFound(field, [...path, key], value);
    if (field?.privacy === 'private' || state.trails.length === 0 || typeof value !== 'object') return;
    path.push(key);
    descend(value, state);
    path.pop();
  };
  const namesIndexes = [...namedSteps].some((step) => /^\d+$/.test(step));
  const descend = (value: unknown, state: State): void => {
    const parent = { members: isObject(value) ? value : [], path };
    if (isObject(value)) for (const key in value) enter(parent, key, value[key], getNext(state, key));
    else if (isList(value))
      for (let index = 0; index < value.length; index++) {
        const step = namesIndexes && namedSteps.has(String(index)) ? String(index) : '*';
        enter(parent, index, value[index], getNext(state, step));
      }
  };
  if (trails.length > 0) descend(root, toState(trails));
}

const haveSameTrails = (a: State, b: State): boolean =>
  a.trails.length === b.trails.length &&
  a.trails.every(
    ({ field, steps }, at) => field === b.trails[at]?.field && steps.length === b.trails[at].steps.length,
  );
