import { listPathEndings } from './file-names.ts';
import { findMarks, type Mark, replaceSpans } from './runs/marks.ts';

// Chooses the `in` of an entry of known failures: a part of a report's path that the next run's path will have too.

/** The form of a path in which `in` is looked for. The slash lets `/api/` match the first folder too. */
export const toSearchedPath = (path: string): string => `/${path.replaceAll('\\', '/')}`;

const namesRun = ({ type }: Mark): boolean => /^(date|run number|attempt|copy|release)$/.test(type);

/** What to leave out of the text. A later test leaves out less, for jobs that differ in nothing else. */
const MAY_CHANGE: readonly ((mark: Mark) => boolean)[] = [
  // A test may move to another shard.
  (mark) => mark.type !== 'job number' || /^(shard|chunk|of)$/.test(mark.word),
  (mark) => mark.type !== 'job number',
  // A package may be called `base` or `s3`.
  namesRun,
  () => false,
];

/** The endings of a text that start at a name, the shortest first. Each comes first without its slash, then with it. */
const listEndings = (text: string): string[] =>
  listPathEndings(text)
    .toReversed()
    .flatMap((ending) => (ending === text ? ending : [ending, `/${ending}`]));

/**
 * The shortest ending of a path that the other paths lack, cut where a run's date, number or side stands. It is an
 * ending because a link's recipient has only those.
 * @param place the path with placeholders for what changes from run to run, if the layout is known
 */
export function findJobText(
  path: string,
  place: string | undefined,
  otherPaths: readonly string[],
): string | undefined {
  const searched = toSearchedPath(path);
  const others = otherPaths.map(toSearchedPath).filter((other) => other !== searched);
  const isDistinctive = (text: string): boolean =>
    /[\p{L}\d]/u.test(text) && searched.includes(text) && !others.some((other) => other.includes(text));
  const templates = [...(place === undefined ? [] : [toSearchedPath(place)]), searched];
  for (const mayChange of others.length > 0 ? MAY_CHANGE : [])
    for (const template of templates) {
      const cuts = findMarks(template, 'day').flatMap((mark) =>
        mayChange(mark) ? { ...mark, text: '*' } : [],
      );
      const stretches = replaceSpans(template, cuts).split(/\{run\}|\*/);
      const text = stretches.toReversed().flatMap(listEndings).find(isDistinctive);
      if (text !== undefined) return text;
    }
  return undefined;
}
