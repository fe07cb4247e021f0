import { quote } from '../../../lib/words.ts';
import type { Violations } from '../../../model/rule.ts';
import { defineRules } from '../../define-rules.ts';
import { each } from '../../rows.ts';
import type { InRun } from '../payload.ts';
import { COMPARE_LISTS, isUnsafeToRemove, readStatus, type CompareList } from './listing.ts';
import type { CompareRow, CompareRun } from './schema.ts';

const READINGS = new Set(['not requested', 'not comparable', 'failed', 'read']);
const DIFF = /^(\+\d+\/-\d+|identical|not compared|unreadable)$/;
const LINE_BREAK = /[\r\n]/;

/** A row's fault: the key of the faulty value, and what to say after the package's name. */
type RowFault = readonly [key: string, predicate: string] | false | undefined;

function eachRow(
  payload: CompareRun,
  findFault: (row: CompareRow, list: CompareList) => RowFault,
): Violations {
  return each(COMPARE_LISTS, (list) =>
    each(payload[list], (row, index) => {
      const fault = findFault(row, list);
      return fault && { at: `${list}/${index}/${fault[0]}`, message: `${quote(row.package)} ${fault[1]}.` };
    }),
  );
}

function findCauseFault(row: CompareRow): RowFault {
  const status = readStatus(row);
  const hasFailed = status === 'error' || row.reading === 'failed';
  if (row.cause === undefined) return false;
  if (row.cause !== '') {
    if (!status || hasFailed) return false;
    return ['cause', `has the cause ${quote(row.cause)}, but neither its lookup nor its reading failed`];
  }
  if (hasFailed) return ['cause', `has a failed ${status === 'error' ? 'lookup' : 'reading'}, but no cause`];
  return Boolean(row.error) && ['cause', 'has error text, but no cause'];
}

function findFindingsFault({ reason, error = '', further_findings: further }: CompareRow): RowFault {
  if (LINE_BREAK.test(reason)) return ['reason', 'has a line break in its reason, which should be one line'];
  if (LINE_BREAK.test(error)) return ['error', 'has a line break in its error, which should be one line'];
  if (!further?.length) return false;
  if (reason === '') return ['reason', 'has further findings, but no first one in its reason'];
  const index = further.findIndex((finding) => LINE_BREAK.test(finding));
  if (index === -1) return false;
  return [`further_findings/${index}`, 'has a line break in a further finding, which should be one line'];
}

function findVersionsFault(row: CompareRow): RowFault {
  const { local_version: local, remote_version: remote } = row;
  const status = readStatus(row);
  if (status === 'not-in-remote' && remote !== '')
    return ['remote_version', `is not-in-remote, but has the remote version ${quote(remote)}`];
  if (status !== 'outdated' && status !== 'newer') return false;
  if (local !== '' && remote !== '' && local !== remote) return false;
  const versions = `${quote(local)} and ${quote(remote)}`;
  return ['status', `is ${status}, which needs two different versions, but has ${versions}`];
}

function findWordFault({ reading, diff }: CompareRow): RowFault {
  if (!READINGS.has(reading)) {
    const expected = 'not requested, not comparable, failed or read';
    return ['reading', `has the reading ${quote(reading)}. Expected ${expected}`];
  }
  if (DIFF.test(diff)) return false;
  return ['diff', `has the diff ${quote(diff)}. Expected +N/-M, identical, not compared or unreadable`];
}

function findListFault(row: CompareRow, list: CompareList): RowFault {
  if (list === 'needs_rebase') {
    const status = readStatus(row);
    if (!status || status === 'outdated') return false;
    return ['status', `needs a rebase, so outdated was expected, but it is ${status}`];
  }
  if (list !== 'keep' || (row.status !== 'outdated' && row.status !== 'error')) return false;
  return ['status', `is kept with the status ${row.status}. Up-to-date, newer or not-in-remote was expected`];
}

export const rowRules = defineRules<InRun<CompareRun>>({
  'compare/unique-packages': {
    description: 'A package has one row in the four lists together.',
    check({ payload }) {
      const seen = new Set<string>();
      return eachRow(payload, (row, list) => {
        const isRepeated = seen.size === seen.add(row.package).size;
        return isRepeated && ['package', `should have one row, but is listed again in ${list}`];
      });
    },
  },
  'compare/failure-cause': {
    description:
      'A row has a `cause` exactly when its lookup or its reading failed, and error text comes with a cause.',
    check: ({ payload }) => eachRow(payload, findCauseFault),
  },
  'compare/closed-words': {
    description:
      '`reading` is `not requested`, `not comparable`, `failed` or `read`, and `diff` is `+N/-M`, `identical`, `not compared` or `unreadable`.',
    check: ({ payload }) => eachRow(payload, findWordFault),
  },
  'compare/findings': {
    description:
      'A row’s reason, error and further findings are one line each, and further findings follow a reason.',
    check: ({ payload }) => eachRow(payload, findFindingsFault),
  },
  'compare/status-versions': {
    description:
      'An outdated or newer row has two different versions, and a not-in-remote row has no remote version.',
    check: ({ payload }) => eachRow(payload, findVersionsFault),
  },
  'compare/removal-status': {
    description: 'No redundant row is newer, not-in-remote or in error.',
    check: ({ payload }) =>
      eachRow(payload, (row, list) => {
        if (list !== 'redundant' || !isUnsafeToRemove(readStatus(row))) return false;
        const risk =
          row.status === 'error' ? 'nothing is known about it' : 'deleting it would lose something';
        return ['status', `is listed as redundant, but its status is ${row.status}: ${risk}`];
      }),
  },
  'compare/status-list': {
    severity: 'note',
    description: 'Needs-rebase rows are outdated, and kept rows are up-to-date, newer or not-in-remote.',
    check: ({ payload }) => eachRow(payload, findListFault),
  },
});
