import { countBy, isOneOf, sum } from '../../../lib/lists.ts';
import { plural, quote } from '../../../lib/words.ts';
import { skip } from '../../../model/rule.ts';
import { defineRules } from '../../define-rules.ts';
import { checkRows, checkUnique, each } from '../../rows.ts';
import type { InRun } from '../payload.ts';
import {
  COMPARE_LISTS,
  countRows,
  isFullListing,
  countLocalOnlyRows,
  countAllRows,
  readStatus,
  sumVerdicts,
} from './listing.ts';
import type { CompareRun } from './schema.ts';

const IN_BOTH = ['up-to-date', 'outdated', 'newer'];

const rowsAre = (count: number): string => plural(count, 'row is', 'rows are');

export const countRules = defineRules<InRun<CompareRun>>({
  'compare/verdict-total': {
    description: 'The verdicts add up to `scanned`, less at most `not_evaluated`.',
    *check({ payload, run }) {
      const total = sumVerdicts(payload);
      const gap = payload.scanned - total;
      if (gap >= 0 && gap <= run.not_evaluated) return;
      const unreached = gap > 0 ? ` and only ${run.not_evaluated} not evaluated` : '';
      const message = `The verdicts add up to ${total}, but ${plural(payload.scanned, 'package was', 'packages were')} scanned${unreached}.`;
      yield { at: 'verdicts', message };
    },
  },
  'compare/presence-counts': {
    description:
      '`in_both` and `only_local` account for every verdict but unknown ones, and cover the rows of their kind.',
    *check({ payload }) {
      const { in_both: inBoth, only_local: onlyLocal, verdicts } = payload;
      const total = sumVerdicts(payload);
      const gap = total - inBoth - onlyLocal;
      if (gap < 0 || gap > verdicts.unknown) {
        const message = `${inBoth} in both and ${onlyLocal} only local make ${inBoth + onlyLocal}, but with ${total} verdicts, ${verdicts.unknown} of them unknown, they should make ${total - verdicts.unknown} to ${total}.`;
        yield { at: 'in_both', message };
      }
      const localRows = countLocalOnlyRows(payload);
      if (localRows > onlyLocal)
        yield {
          at: 'only_local',
          message: `only_local is ${onlyLocal}, but ${rowsAre(localRows)} not-in-remote.`,
        };
      const sharedRows = countRows(payload, (row) => isOneOf(IN_BOTH, readStatus(row)));
      if (sharedRows > inBoth) {
        const message = `in_both is ${inBoth}, but ${rowsAre(sharedRows)} up-to-date, outdated or newer.`;
        yield { at: 'in_both', message };
      }
    },
  },
  'compare/list-within-verdict': {
    description: 'No list is longer than its verdict count.',
    check: ({ payload }) =>
      each(COMPARE_LISTS, (list) => {
        const [listed, counted] = [payload[list]?.length ?? 0, payload.verdicts[list]];
        if (listed <= counted) return false;
        const message = `The verdicts say ${counted} ${list}, but that list has ${plural(listed, 'row')}.`;
        return { at: `verdicts/${list}`, message };
      }),
  },
  'compare/unread': {
    description:
      '`unread` covers the rows that nobody read, and no more than the packages without a row can add.',
    *check({ payload }) {
      const { unread } = payload;
      const least = countRows(payload, (row) => row.reading !== 'read');
      const most = sumVerdicts(payload) - (countAllRows(payload) - least);
      const found = `unread is ${unread}, but ${rowsAre(least)} unread`;
      if (unread < least) yield { at: 'unread', message: `${found}, so it should be at least that.` };
      // There are more rows than verdicts, which another rule reports.
      else if (most < least) return;
      else if (unread > most)
        yield { at: 'unread', message: `${found} and the verdicts leave room for at most ${most}.` };
      else if (unread !== least && isFullListing(payload)) {
        const withUnlisted = least + payload.only_local - countLocalOnlyRows(payload);
        if (unread === withUnlisted) return;
        const message = `${found}. It should be ${least}, or ${withUnlisted} with the unlisted local-only packages.`;
        yield { at: 'unread', message };
      }
    },
  },
  'compare/reading-failures': {
    description:
      '`reading_failures` gives each cause once, covers the rows that failed for it, and stays within `unread`.',
    *check({ payload }) {
      const failures = payload.reading_failures;
      if (!failures) return skip('This export does not count its reading failures.');
      yield* checkUnique(
        failures,
        'reading_failures/*/cause',
        ({ cause }) => cause,
        ({ cause }) => `The cause ${quote(cause)} should be listed once, but is repeated.`,
      );
      yield* checkRows(failures, 'reading_failures/*/count', ({ cause, count }) => {
        if (count !== 0) return false;
        return `The cause ${quote(cause)} has the count 0, and should then be left out.`;
      });
      const total = sum(failures.map(({ count }) => count));
      if (total > payload.unread) {
        const message = `The reading failures add up to ${total}, but unread is only ${payload.unread}.`;
        yield { at: 'reading_failures', message };
      }
      const failedRows = COMPARE_LISTS.flatMap(
        (list) => payload[list]?.filter((row) => row.reading === 'failed') ?? [],
      );
      const rowsByCause = countBy(failedRows, ({ cause }) => cause ?? '');
      const mustEqual = failures.length > 0 && !rowsByCause.has('') && isFullListing(payload);
      yield* checkRows(failures, 'reading_failures/*/count', ({ cause, count }) => {
        const rows = rowsByCause.get(cause) ?? 0;
        if (count === 0 || count === rows || (count > rows && !mustEqual)) return false;
        return `${quote(cause)} is counted ${plural(count, 'time')}, but ${plural(rows, 'row')} failed for that cause.`;
      });
      const listed = new Set(failures.map(({ cause }) => cause));
      for (const [cause, rows] of rowsByCause) {
        if (cause === '' || listed.has(cause)) continue;
        const message = `${plural(rows, 'reading')} failed with ${quote(cause)}, but that cause is not counted.`;
        yield { at: 'reading_failures', message };
      }
    },
  },
});
