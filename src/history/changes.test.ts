import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nights } from '../../test/sets.ts';
import { inspect, SEED, toInput } from '../../test/support.ts';
import { Pages } from '../views/pages.ts';
import { getStatusInRun } from './changes.ts';

const listOutcomes = (row, from, to) =>
  Array.from({ length: to - from + 1 }, (_, offset) => getStatusInRun(row, from + offset)?.outcome ?? null);

/** The change by the newest mark, and then by the latest pass or failure before it. */
const CHANGE_TABLE = {
  F: { P: 'newly failing', '': 'newly failing', F: 'still failing' },
  P: { F: 'fixed' },
  S: { F: 'not run' },
  ' ': { F: 'not run' },
};

function expected(marks) {
  const decided = (text) => text.replace(/[S ]/g, '');
  const change = CHANGE_TABLE[marks.at(-1)][decided(marks.slice(0, -1)).slice(-1)] ?? 'none';
  return {
    change,
    since: ['fixed', 'none'].includes(change) ? undefined : marks.search(/F[FS ]*$/),
    isUnstable: (decided(marks.slice(-10)).match(/F+|P+/g) ?? []).length > 3,
    outcomes: Array.from(marks, (mark) => ({ F: 'failure', P: 'success', S: 'other', ' ': null })[mark]),
    reason: marks.includes('F') ? expect.stringMatching(`^1\\.${marks.lastIndexOf('F')} failed`) : undefined,
  };
}

test('any subject’s change, start and stability follow the table of changes', async () => {
  const stories = fc.integer({ min: 2, max: 14 }).chain((length) =>
    fc.array(
      fc.string({
        unit: fc.constantFrom('F', 'F', 'P', 'P', 'S', ' '),
        minLength: length,
        maxLength: length,
      }),
      { minLength: 1, maxLength: 8 },
    ),
  );
  await fc.assert(
    fc.asyncProperty(stories, async (all) => {
      const runs = Object.entries(nights(Object.fromEntries(all.entries())));
      const pages = new Pages(
        await inspect(runs.map(([path, run], id) => toInput(run, { id: `${id}`, path }))),
      );
      const { subjects } = pages.history(pages.series[0], 'page');
      expect(subjects).toHaveLength(all.filter((marks) => marks.trim()).length);
      for (const subject of subjects)
        expect({
          ...subject,
          outcomes: listOutcomes(subject, 0, runs.length - 1),
          reason: subject.lastFailure?.reason,
        }).toMatchObject(expected(all[subject.name.replace('app/', '')]));
    }),
    { seed: SEED, numRuns: 150 },
  );
});
