import type { GetDigest, SubjectList } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { getOutline } from '../inspection/outline.ts';
import { getDocumentBytes, getLocation } from '../intake/documents.ts';
import { areSameBytes } from '../lib/bytes.ts';
import { countBy, groupBy } from '../lib/lists.ts';
import { getOrCreate, lazily } from '../lib/memo.ts';
import { baseName } from '../lib/paths.ts';
import { getInputId } from '../model/input.ts';
import type { Documents } from './families.ts';
import { shortenPath } from './run-names.ts';
import type { GivenFile, ReportFile } from './runs/files.ts';
import { splitNumbers } from './similar-names.ts';

// Describes the open documents in the plain terms from which the runs are found.

/**
 * Makes the function that lists the names by which reports are alike. Those names leave out what may differ between
 * two runs of one job: the folders of files, and numbers that tell no two subjects of the report apart.
 */
export function createNameReader(
  getDigest: GetDigest,
): (documents: readonly InspectedDocument[]) => readonly string[] {
  const shapes = new Map<string, string>();
  const listLasting = ({ names, statuses, files, exactNameParts }: SubjectList): readonly string[] => {
    // What a report lists only when it fails says nothing of what ran.
    const plain = names.flatMap((name, row) =>
      statuses[row]?.succeedsIfAbsent
        ? []
        : files?.[row]?.includes('/')
          ? name.replace(files[row], baseName)
          : name,
    );
    // Two classes with one test each, such as Issue12 and Issue34, would always be alike.
    if (exactNameParts === undefined || plain.length < 2) return plain;
    const shaped = plain.map(
      (name) => shapes.get(name) ?? getOrCreate(shapes, name, () => splitNumbers(name, exactNameParts).shape),
    );
    const uses = countBy(shaped, (shape) => shape);
    return shaped.map((shape, row) => (uses.get(shape) === 1 ? shape : (plain[row] ?? '')));
  };
  return (documents) => [
    ...new Set(documents.flatMap((document) => listLasting(getDigest(document).run().subjects))),
  ];
}

export function toReportFiles(family: Documents, getDigest: GetDigest): ReportFile[] {
  const readNames = createNameReader(getDigest);
  const isLine = ({ definition }: InspectedDocument): boolean => definition?.hasLineSubjects === true;
  // Any two scans are alike, and so are the reports of a kind that has no subjects to tell them apart.
  const areAllAlike = lazily(
    () =>
      family[0].kind?.reader?.isScan ||
      family
        .map((document) => getDigest(document).run())
        .every(({ subjects, isEmpty }) => subjects.names.length === 0 && !isEmpty),
  );
  return [
    ...groupBy(family, (document) => (isLine(document) ? getInputId(document.id) : document)).values(),
  ].map((documents): ReportFile => {
    const [first] = documents;
    const { path, origin, label, ordinal, index, parsed } = first;
    return {
      documents,
      family,
      path,
      origin,
      label,
      index: ordinal && !isLine(first) ? index : undefined,
      startedAt: getDigest(first).run().startedAt,
      readNames: lazily(() => (areAllAlike() ? [''] : readNames(documents))),
      listSubjects: (outcome) =>
        documents.flatMap((document) => {
          const { names, statuses } = getDigest(document).run().subjects;
          return names.filter(
            (_, row) => !statuses[row]?.succeedsIfAbsent && (!outcome || statuses[row]?.outcome === outcome),
          );
        }),
      readBytes() {
        const located = getLocation(parsed);
        return !located
          ? new Uint8Array()
          : documents.length > 1
            ? located.source.bytes
            : getDocumentBytes(located);
      },
    };
  });
}

/** A report that the command is given twice is one report. It stays in its folder, if that was given too. */
export function withoutRepeats(reports: readonly ReportFile[]): ReportFile[] {
  const getKey = ({ path, index }: ReportFile): string => `${path.replace(/^(\.[/\\])+/, '')} ${index}`;
  const byPath = groupBy(reports, getKey);
  return reports.filter((report) => {
    const same = byPath.get(getKey(report)) ?? [];
    const kept = same.findLast(({ origin }) => origin.root !== undefined) ?? same.at(-1) ?? report;
    return (
      report === kept || !report.origin.keepsOrder || !areSameBytes(report.readBytes(), kept.readBytes())
    );
  });
}

/** The documents of no known kind, and the files that were passed over beside any of the documents. */
export function listOtherFiles(documents: readonly InspectedDocument[]): GivenFile[] {
  const origins = new Map(documents.map(({ origin }) => [origin.arrival, origin]));
  const unrecognised = documents
    .filter(({ verdict }) => verdict === 'unrecognised')
    .map((document): GivenFile => {
      const { path, origin, label, ordinal, index, nearestKind } = document;
      const { isList, keys } = getOutline(document);
      // A tool that has nothing to report may write an empty list.
      return {
        path,
        origin,
        label,
        index: ordinal ? index : undefined,
        advice: isList && keys.length === 0 ? nearestKind : undefined,
      };
    });
  const passedOver = [...origins.values()].flatMap((origin) =>
    (origin.passedOver ?? []).map((path) => ({ path, origin, label: shortenPath(path) })),
  );
  return [...unrecognised, ...passedOver];
}
