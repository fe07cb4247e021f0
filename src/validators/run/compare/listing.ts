import { countWhere, sum } from '../../../lib/lists.ts';
import type { CompareRow, CompareRun } from './schema.ts';

// bentoo's `overlay compare` compares the packages of a local overlay with a remote repository.

/** Its lists of packages, by what it recommends: delete, rebase on the remote's version, keep, or undecided. */
export const COMPARE_LISTS = ['redundant', 'needs_rebase', 'keep', 'unknown'] as const;
export type CompareList = (typeof COMPARE_LISTS)[number];

const STATUSES = ['up-to-date', 'outdated', 'newer', 'not-in-remote', 'error'] as const;
type PackageStatus = (typeof STATUSES)[number];

/** Each status with hyphens, as bentoo writes it, and with spaces, as its source code documents it. */
export const STATUS_SPELLINGS: ReadonlyMap<string, PackageStatus> = new Map(
  STATUSES.flatMap((status) => [[status, status] as const, [status.replaceAll('-', ' '), status] as const]),
);

/** Returns undefined for an unknown status. */
export function readStatus({ status }: { status?: unknown }): PackageStatus | undefined {
  return typeof status === 'string' ? STATUS_SPELLINGS.get(status) : undefined;
}

/** True if deleting the package would lose something, or if bentoo could not compare it. */
export function isUnsafeToRemove(status: PackageStatus | undefined): boolean {
  return status === 'newer' || status === 'not-in-remote' || status === 'error';
}

export function countRows(payload: CompareRun, test: (row: CompareRow) => unknown): number {
  return sum(COMPARE_LISTS.map((list) => countWhere(payload[list], test)));
}

export function countAllRows(payload: CompareRun): number {
  return sum(COMPARE_LISTS.map((list) => payload[list]?.length ?? 0));
}

export function sumVerdicts({ verdicts }: CompareRun): number {
  return sum(COMPARE_LISTS.map((list) => verdicts[list]));
}

export function countLocalOnlyRows(payload: CompareRun): number {
  return countRows(payload, (row) => readStatus(row) === 'not-in-remote');
}

/** True if every package that is in both repositories has a row. An export does not say whether it was filtered, so the counts must tell. */
export function isFullListing(payload: CompareRun): boolean {
  const rowsInBoth = countAllRows(payload) - countLocalOnlyRows(payload);
  return (
    rowsInBoth === sumVerdicts(payload) - payload.only_local &&
    countRows(payload, (row) => !readStatus(row)) === 0
  );
}
