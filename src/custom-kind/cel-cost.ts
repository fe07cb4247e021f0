import type { ASTNode } from '@marcbachmann/cel-js';
import { isList } from '../lib/json.ts';
import { LIMITS } from '../lib/limits.ts';
import { getOrCreate } from '../lib/memo.ts';

// An expression that reads all rows for each row would cost the square of their number. So its parts that do not depend
// on the row are evaluated once, `in` uses an index, and the items that its loops may still visit are limited.

/** The work that one expression has done for one document. */
export class Work {
  visits = 0;
  /** For each part that does not depend on the row, a function that returns or throws what the part did. */
  readonly results = new Map<ASTNode, () => unknown>();
  readonly indexes = new WeakMap<object, Map<unknown, unknown>>();

  get isOverLimit(): boolean {
    return this.visits > LIMITS.expressionVisits;
  }

  visit<Items>(items: Items): Items {
    if (typeof items === 'object' && items !== null)
      this.visits += isList(items)
        ? items.length
        : items instanceof Map
          ? items.size
          : Object.keys(items).length;
    if (this.isOverLimit) throw new RangeError('The expression visits too many items.');
    return items;
  }
}

const LOOPS = new Set(['all', 'exists', 'exists_one', 'filter', 'map']);
/** Searching a shorter list is as quick as an index. */
const LEAST_INDEXED = 16;

const listChildren = ({ op, args }: ASTNode): ASTNode[] =>
  op === 'value' ? [] : ([args].flat(2).filter((arg) => typeof arg === 'object') as ASTNode[]);

/** The name of the variable that a loop or `cel.bind` declares. */
const getDeclared = ({ op, args }: ASTNode): unknown =>
  op === 'rcall' && (LOOPS.has(args[0]) || args[0] === 'bind') ? args[2][0]?.args : undefined;

/** The variables that a node reads from outside itself. */
function listVariables(node: ASTNode): string[] {
  if (node.op === 'id') return [node.args];
  return listChildren(node).flatMap((child, index) =>
    listVariables(child).filter((name) => index === 0 || name !== getDeclared(node)),
  );
}

/** Calls `around` in place of each evaluation of a node. The library replaces a node's `evaluate` when it first runs. */
function wrap(node: ASTNode, around: (evaluate: () => unknown) => unknown): void {
  const target = node as unknown as { evaluate: (...args: unknown[]) => unknown };
  let inner = target.evaluate;
  const outer = (...args: unknown[]): unknown =>
    around(() => {
      target.evaluate = inner;
      try {
        return target.evaluate(...args);
      } finally {
        inner = target.evaluate;
        target.evaluate = outer;
      }
    });
  target.evaluate = outer;
}

function record(evaluate: () => unknown): () => unknown {
  try {
    const result = evaluate();
    return () => result;
  } catch (error) {
    return () => {
      throw error;
    };
  }
}

/** Cuts a list down to the items that decide `sought in list`. The library takes the list's type from its first item. */
function narrow(list: unknown, sought: unknown, work: Work): unknown {
  if (!isList(list) || list.length < LEAST_INDEXED) return list;
  if (typeof sought === 'object') return work.visit(list);
  const toKey = (item: unknown): unknown => (typeof item === 'bigint' ? Number(item) : item);
  const index = getOrCreate(
    work.indexes,
    list,
    () => new Map(work.visit(list).map((item) => [toKey(item), item])),
  );
  return [list[0], index.get(toKey(sought)) ?? list[0]];
}

/**
 * Changes a parsed expression so that it saves and counts its work.
 * @param seesDocument false where a loop's own variable is called `root`
 */
export function limitCost(node: ASTNode, getWork: () => Work, seesDocument = true): void {
  const children = listChildren(node);
  for (const child of children) limitCost(child, getWork, seesDocument && getDeclared(node) !== 'root');
  const [first, second] = children;
  if (node.op === 'in' && first && second) {
    let sought: unknown;
    wrap(first, (evaluate) => (sought = evaluate()));
    wrap(second, (evaluate) => narrow(evaluate(), sought, getWork()));
  }
  const called = node.op === 'call' || node.op === 'rcall' ? node.args[0] : '';
  if (first && (LOOPS.has(called) || called === 'sum'))
    wrap(first, (evaluate) => getWork().visit(evaluate()));
  const variables = new Set(listVariables(node));
  if (seesDocument && node.op !== 'id' && variables.size === 1 && variables.has('root'))
    wrap(node, (evaluate) => getOrCreate(getWork().results, node, () => record(evaluate))());
}
