import { isList, isObject } from '../lib/json.ts';
import { getOrCreate } from '../lib/memo.ts';
import { ANY_DEPTH, isWildcard } from '../lib/path-pattern.ts';
import { toPath } from '../lib/pointer.ts';
import type { SensitiveField } from '../model/sensitive.ts';
import { type OnFound, Parent } from './parent.ts';
import { withoutRepeatSuffix } from './repeated-keys.ts';
import { cacheByKey, keyComparer } from './spelling.ts';

/** A field, with the steps of its path that are still to take. */
interface Trail {
  field: SensitiveField;
  steps: readonly string[];
}

/** How far the paths have come at some value. All the rows of a list share one state, so each key is judged once. */
interface State {
  /** The fields whose paths end here. */
  ends: readonly SensitiveField[];
  /** Gives the state of a member. Absent where no path goes on. */
  next?: (key: string) => State;
}

/** `**` may stand for no step at all. */
const expand = ({ field, steps }: Trail): Trail[] => [
  { field, steps },
  ...(steps[0] === ANY_DEPTH && steps.length > 1 ? expand({ field, steps: steps.slice(1) }) : []),
];

/** Visits each occurrence of these fields on their paths, in one walk. Of two fields, the earlier one wins. */
export function findOnPaths(root: unknown, fields: readonly SensitiveField[], onFound: OnFound): void {
  const isSameKey = keyComparer();
  const trails = fields.flatMap((field): Trail[] =>
    // A trailing `**` is dropped: matching the value itself covers all that it holds.
    field.path ? [{ field, steps: toPath(field.path.replace(/(.)(\/\*\*)+$/, '$1')) }] : [],
  );
  const advance = ({ field, steps }: Trail, key: string): Trail[] => {
    const [step = '', ...rest] = steps;
    if (step === ANY_DEPTH && rest.length > 0) return [{ field, steps }];
    // Only a field that is known by its key is also found under another spelling.
    const isSame = field.key ? isSameKey(key, step) : withoutRepeatSuffix(key) === step;
    return isWildcard(step) || isSame ? [{ field, steps: rest }] : [];
  };
  const states = new Map<string, State>();
  const toState = (given: readonly Trail[]): State => {
    const getId = ({ field, steps }: Trail): string => `${fields.indexOf(field)} ${steps.length}`;
    const distinct = new Map(given.flatMap(expand).map((trail) => [getId(trail), trail]));
    return getOrCreate(states, [...distinct.keys()].join(), () => {
      const open = [...distinct.values()].filter(({ steps }) => steps.length > 0);
      const next = cacheByKey((key) => toState(open.flatMap((trail) => advance(trail, key))));
      return {
        ends: [...distinct.values()].flatMap(({ field, steps }) => (steps.length === 0 ? field : [])),
        next: open.length > 0 ? next : undefined,
      };
    });
  };

  const namedIndexes = new Set(
    trails.flatMap(({ steps }) => steps.filter((step) => /^\d+$/.test(step)).map(Number)),
  );
  const path: (string | number)[] = [];
  /** The `Parent` at each depth of `path`. Few objects hold a field, so it is made only when one might. */
  const parents: (Parent | undefined)[] = [];
  const findField = (parent: unknown, key: string | number, member: unknown, { ends }: State) => {
    const context = (parents[path.length] ??= new Parent(isObject(parent) ? parent : [], path, isSameKey));
    return ends.find((end) => context.isField(end, key, member));
  };
  const enter = (parent: unknown, key: string | number, member: unknown, state: State): void => {
    const field = state.ends.length > 0 ? findField(parent, key, member, state) : undefined;
    if (field) onFound(field, [...path, key], member);
    if (field?.privacy === 'private' || typeof member !== 'object') return;
    path.push(key);
    descend(member, state);
    path.pop();
  };
  const descend = (value: unknown, { next }: State): void => {
    if (!next) return;
    parents[path.length] = undefined;
    if (isObject(value)) for (const key in value) enter(value, key, value[key], next(key));
    else if (isList(value))
      for (let index = 0; index < value.length; index++)
        enter(value, index, value[index], next(namedIndexes.has(index) ? String(index) : '*'));
  };
  descend(root, toState(trails));
}
