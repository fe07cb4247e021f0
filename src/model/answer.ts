import { groupBy } from '../lib/lists.ts';
import { capitalise, formatNonZeroCounts } from '../lib/words.ts';

// A set of runs gives one answer, in one order: the new failures, the fixes, and then what was failing already. The
// page, the text and the Markdown all arrange their subjects here.

/** A subject of one job, as the answer needs it. */
export interface Answerable {
  name: string;
  change: 'newly failing' | 'still failing' | 'not run' | 'fixed' | 'none';
  /** True, or the entry, if the failure is a known one. */
  known?: unknown;
}

/** One row of the answer: a subject, once for each job in which it changed in the same way. */
export type AnswerRow<Item> = [Item, ...Item[]];

export const KNOWN = 'failing as known';

export const getChangeWord = ({ change, known }: Answerable) => (known ? KNOWN : change);

const OLD_WORDS = ['still failing', KNOWN, 'not run'] as const;

export const ANSWER_TITLES = { newFailures: 'New failures', fixes: 'Fixed', oldFailures: 'Failing already' };

export type Answer<Item> = Record<keyof typeof ANSWER_TITLES, AnswerRow<Item>[]>;

/** Subjects of one name share a row, so a test that broke on three systems counts once. */
export function toAnswer<Item extends Answerable>(subjects: readonly Item[]): Answer<Item> {
  const byWord = groupBy(subjects, getChangeWord);
  const listRows = (word: ReturnType<typeof getChangeWord>): AnswerRow<Item>[] => [
    ...groupBy(byWord.get(word) ?? [], ({ name }) => name).values(),
  ];
  return {
    newFailures: listRows('newly failing'),
    fixes: listRows('fixed'),
    oldFailures: OLD_WORDS.flatMap(listRows),
  };
}

/** Such as "3 newly failing, 1 fixed, 2 still failing". The text is empty if there are no rows. */
export function describeRows(rows: readonly AnswerRow<Answerable>[]): string {
  const byWord = groupBy(rows, ([first]) => getChangeWord(first));
  return formatNonZeroCounts([...byWord].map(([word, { length }]) => [length, word])).join(', ');
}

export const describeChanges = (subjects: readonly Answerable[]): string =>
  describeRows(Object.values(toAnswer(subjects)).flat());

/** The title of a table's first column: "Test" if all its rows are tests, and "What" if they are of several sorts. */
export function nameSubjectColumn(nouns: readonly string[]): string {
  const [noun = '', other] = new Set(nouns);
  return other === undefined ? capitalise(noun) : 'What';
}

/** The texts of a row's jobs. If they differ, each stands on its own line after its job's name. */
export function joinByJob<Item extends { job: string }>(
  row: AnswerRow<Item>,
  read: (item: Item) => string | null | undefined,
): string {
  const byText = groupBy(row, (item) => read(item) ?? '');
  return [...byText]
    .flatMap(([text, items]) => (text && byText.size > 1 ? `${listJobs(items)}: ${text}` : text || []))
    .join('\n');
}

export const listJobs = (items: readonly { job: string }[]): string => items.map(({ job }) => job).join(', ');
