import { areEqual } from '../../lib/json.ts';
import { countWhere } from '../../lib/lists.ts';
import { toPath } from '../../lib/pointer.ts';
import type { Collection } from './collections.ts';
import { inDocumentOrder } from './find-collections.ts';

/** True if two collections have similar records, at paths that differ in one key, such as /unit/cases and /e2e/cases. */
function areSiblings(main: Collection, other: Collection): boolean {
  const [path, otherPath] = [toPath(main.pattern), toPath(other.pattern)];
  return (
    ![...path, ...otherPath].includes('*') &&
    main.isKeyed === other.isKeyed &&
    path.length === otherPath.length &&
    path.filter((key, step) => key !== otherPath[step]).length <= 1 &&
    countWhere([...main.keys], (key) => other.keys.has(key)) > 0.6 * Math.max(main.keys.size, other.keys.size)
  );
}

/** Joins the first collection and its siblings into one table. Returns undefined if there is nothing to join. */
export function joinWithMain(
  all: readonly Collection[],
): { parts: Collection[]; joined: Collection } | undefined {
  const [main] = all;
  const parts = all.filter((other) => main && areSiblings(main, other));
  // A list of "failures" may repeat rows of "tests", which would then count twice.
  const repeatsRows = ({ name, rows: [first] }: Collection): boolean =>
    parts.some(
      (other) => other.name !== name && other.rows.some(({ value }) => areEqual(value, first?.value)),
    );
  if (!main || parts.length < 2 || parts.some(repeatsRows)) return undefined;
  const rows = inDocumentOrder(parts.flatMap((part) => part.rows));
  return {
    parts,
    joined: { ...main, rows, containers: parts.flatMap((part) => part.containers), isJoined: true },
  };
}
