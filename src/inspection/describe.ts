import { countWhere, sum } from '../lib/lists.ts';
import { formatNonZeroCounts, plural, shorten } from '../lib/words.ts';
import { LEVELS } from '../model/level.ts';
import type { Severity } from '../model/rule.ts';
import { type Disclosure, REMOVED, UNREAD_FIELDS } from '../model/sensitive.ts';
import type { InspectedDocument } from './inspected.ts';
import { listWithheld } from './present.ts';

// Describes an inspected document in words: its kind, its checks, and what was changed in it or left out.

/** How a text differs from what its producer wrote, in sentences. */
export type ProvenanceNotices = Partial<Record<'removal' | 'repair', string>>;

const UNREAD_REMOVED = 'Fields that Tallyglass does not show were removed before sharing.';

const lacksOnlyUnread = ({ removed = [] }: InspectedDocument['provenance']): boolean =>
  removed.every((id) => id === UNREAD_FIELDS.id);

export function describeProvenance({ provenance, removedLabels }: InspectedDocument): ProvenanceNotices {
  const removal =
    removedLabels.length > 0
      ? `The sender removed fields before sharing: ${removedLabels.join('; ')}.`
      : 'The sender removed fields before sharing, as “.redacted” in the file’s name says.';
  return {
    ...(provenance.removed?.length && {
      removal: lacksOnlyUnread(provenance)
        ? UNREAD_REMOVED
        : `${removal} Checks that needed them are skipped.`,
    }),
    ...(provenance.isRepaired && {
      repair: 'This text was repaired, so it is not what its producer wrote, and may lack data.',
    }),
  };
}

/** The provenance notices for a page about several documents. */
export function describeSetProvenance(documents: readonly InspectedDocument[]): string[] {
  const redacted = documents.filter(({ provenance }) => provenance.removed?.length);
  const repaired = countWhere(documents, ({ provenance }) => provenance.isRepaired === true);
  const labels = [...new Set(redacted.flatMap(({ removedLabels }) => removedLabels))];
  const what = labels.length > 0 ? `: ${labels.join('; ')}` : '';
  return [
    redacted.length > 0 &&
      (redacted.every(({ provenance }) => lacksOnlyUnread(provenance))
        ? UNREAD_REMOVED
        : `The sender removed fields from ${plural(redacted.length, 'document')} before sharing${what}.`),
    repaired > 0 && `${plural(repaired, 'document was', 'documents were')} repaired, and may lack data.`,
  ].filter((notice) => notice !== false);
}

/** The warnings that precede any export or link, where private values may have been missed in these documents. */
export function listPrivacyWarnings(documents: readonly InspectedDocument[]): string[] {
  return [...new Set(documents.flatMap((document) => document.privacyWarnings))];
}

/** Says how many fields an export of these documents leaves out, if it leaves any. */
export function describeWithheld(
  documents: readonly InspectedDocument[],
  disclosure: Disclosure,
): string | undefined {
  const count = sum(documents.map((document) => listWithheld(document, disclosure).length));
  return count > 0 ? `${plural(count, 'field')} that may be private, marked ${REMOVED}.` : undefined;
}

/** Counts a document's problems, including those that are too many to list. */
export function countProblems({ checks }: InspectedDocument, severity?: Severity): number {
  const counted = checks.filter((check) => !severity || check.severity === severity);
  return sum(counted.map(({ violations, omitted }) => violations.length + omitted));
}

export function countOmittedProblems({ checks }: InspectedDocument): number {
  return sum(checks.map(({ omitted }) => omitted));
}

export function describeOmittedProblems(inspected: InspectedDocument): string[] {
  const omitted = countOmittedProblems(inspected);
  return omitted > 0 ? [`${plural(omitted, 'more problem is', 'more problems are')} not listed.`] : [];
}

/** Sums the checks up, as in "2 warnings" or "14 checks passed, 3 skipped, 1 note". */
export function describeChecks(inspected: InspectedDocument): string {
  const { checks, verdict } = inspected;
  const problems = LEVELS.flatMap((severity) => {
    const count = countProblems(inspected, severity);
    return count > 0 ? [plural(count, severity)] : [];
  });
  const count = (status: string): number => countWhere(checks, (check) => check.status === status);
  const crashed = formatNonZeroCounts([[count('crashed'), 'could not run']]);
  if (verdict === 'unrecognised') return ['No kind to check it against', ...problems].join(', ');
  const hindered = countWhere(checks, ({ metBrokenValue }) => metBrokenValue);
  const skipped = hindered > 0 ? [`${plural(hindered, 'check')} passed over broken values`] : [];
  if (verdict !== 'consistent') return [...problems, ...skipped, ...crashed].join(', ');
  return [
    `${plural(count('passed'), 'check')} passed`,
    ...formatNonZeroCounts([[count('skipped'), 'skipped']]),
    ...crashed,
    ...problems,
  ].join(', ');
}

export function describeKind({ kind, variant, verdict }: InspectedDocument): string {
  if (!kind) return verdict === 'unreadable' ? 'Unreadable text' : 'Unrecognised JSON';
  return variant === null ? kind.label : `${kind.label} · ${shorten(variant, 60)}`;
}
