import { getDigest as digestFor, type GetDigest, type SubjectList } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { getVisibleValue } from '../inspection/present.ts';
import { areEqual, asList, getMember } from '../lib/json.ts';
import { getOrCreate, lazily } from '../lib/memo.ts';
import {
  type Acceptance,
  KNOWN_FAILURES_KIND,
  type KnownFailure,
  type EntryState,
} from '../model/known-failure.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import { maskCredentials } from '../privacy/credentials.ts';
import {
  coversReport,
  coversSeries,
  createSpellingLookup,
  maskEntries,
  maskNames,
  matchWithoutNumbers,
} from './known-names.ts';
import { createEntryFinder } from './name-patterns.ts';

interface Entry extends KnownFailure {
  fileId: string;
  hasRunOut: boolean;
  /** Its terms without what a schema keeps private, since they show on other documents' pages. */
  acceptance: Acceptance;
}

export const isKnownFailuresFile = ({ kind }: InspectedDocument): boolean => kind?.id === KNOWN_FAILURES_KIND;

export const canFail = ({ kind }: InspectedDocument): boolean => kind?.reader !== undefined;

/** A repeated key is only a warning, but leaves it open which `until` holds. */
export const isUsable = ({ verdict }: InspectedDocument): boolean => verdict === 'consistent';

export const readEntries = (file: InspectedDocument, value = file.content?.value): readonly KnownFailure[] =>
  isUsable(file) ? (asList(getMember(value, 'failures')) as readonly KnownFailure[]) : [];

function toEntries(file: InspectedDocument): Entry[] {
  const today = new Date().toISOString().slice(0, 10);
  const shown = readEntries(file, getVisibleValue(file, DEFAULT_DISCLOSURE));
  return maskEntries(readEntries(file)).map((entry, index) => {
    const { reason, url, until } = shown[index] ?? {};
    const hasRunOut = entry.until !== undefined && entry.until < today;
    return { ...entry, fileId: file.id, hasRunOut, acceptance: { reason, url, until } };
  });
}

/** Whether a scan that does not list something would have, as far as its name tells. */
function hasLookedFor({ name }: Entry, { scope }: SubjectList): boolean {
  const isItsFile = (file: string): boolean => name.startsWith(`${file} `);
  return Boolean(scope?.checks.length) && !scope?.unreadFiles?.some(isItsFile);
}

/** What the open files of known failures accept in the reports beside them. */
export class KnownFailures {
  readonly #entries: readonly Entry[];
  readonly #find: (name: string) => Entry[];
  readonly #getDigest: GetDigest;
  readonly #accepted = new Map<InspectedDocument, Map<number, Acceptance>>();

  constructor(documents: readonly InspectedDocument[], getDigest: GetDigest) {
    this.#entries = documents.filter(isKnownFailuresFile).flatMap(toEntries);
    this.#find = createEntryFinder(this.#entries);
    this.#getDigest = getDigest;
  }

  get isEmpty(): boolean {
    return this.#entries.length === 0;
  }

  /** Makes the look-up of the entries that are about a row, by its whole name and by the one that is shown. */
  #createMatcher(document: InspectedDocument) {
    const list = this.#getDigest(document).run().subjects;
    const listSpellings = createSpellingLookup(list);
    const maskedNames = maskNames(list.names);
    const currentNames = lazily(() => new Set(list.names));
    // A former name that another subject has today means that other subject.
    const listFormerNames = (row: number): string[] =>
      list.failures
        .get(row)
        ?.formerNames?.filter((name) => !currentNames().has(name))
        .map(maskCredentials) ?? [];
    const findByNames = (row: number, names: readonly (string | undefined)[]): Entry[] =>
      [...names, ...listFormerNames(row)]
        .flatMap((name) => (name === undefined ? [] : listSpellings(name, row)))
        .flatMap(this.#find);
    const findExact = (row: number): Entry[] =>
      findByNames(row, [...new Set([list.names[row], maskedNames[row], list.shownNames?.[row]])]).filter(
        (entry) => coversReport(entry, document),
      );
    const getSimilar = lazily(() => {
      // In a test's name, a number is often a parameter, which makes it another test.
      if (!document.kind?.reader?.isScan || list.exactNameParts === undefined) return undefined;
      const used = new Set(list.names.flatMap((_, row) => findExact(row)));
      return matchWithoutNumbers(
        this.#entries.filter((entry) => !used.has(entry) && coversReport(entry, document)),
        [...list.failures.keys()].filter((row) => findExact(row).length === 0),
        list,
      );
    });
    return {
      list,
      entriesAt: (row: number): Entry[] => {
        const exact = findExact(row);
        return exact.length > 0 || !list.failures.has(row) ? exact : (getSimilar()?.get(row) ?? []);
      },
      shownEntriesAt: (row: number): Entry[] =>
        findByNames(row, [(list.shownNames ?? maskedNames)[row]]).filter((entry) =>
          coversSeries(entry, document),
        ),
    };
  }

  /** A report's known failures, by their rows among its subjects. */
  acceptedIn(document: InspectedDocument): ReadonlyMap<number, Acceptance> {
    return getOrCreate(this.#accepted, document, () => {
      const { list, entriesAt } = this.isEmpty ? {} : this.#createMatcher(document);
      return new Map(
        [...(list?.failures.keys() ?? [])].flatMap((row) => {
          const entry = entriesAt?.(row).find(({ hasRunOut }) => !hasRunOut);
          return entry ? [[row, entry.acceptance] as const] : [];
        }),
      );
    });
  }

  /** The rows of a report's failures that have an entry, even one that ran out. */
  listedIn(document: InspectedDocument): Set<number> {
    const { list, entriesAt } = this.#createMatcher(document);
    return new Set([...list.failures.keys()].filter((row) => entriesAt(row).length > 0));
  }

  #createStateLookup(newest: readonly InspectedDocument[]): (entry: Entry) => EntryState {
    const seen = { failure: new Set<Entry>(), success: new Set<Entry>(), other: new Set<Entry>() };
    const reports = newest.filter(canFail);
    for (const report of reports) {
      const { list, entriesAt } = this.#createMatcher(report);
      list.statuses.forEach(({ outcome }, row) =>
        entriesAt(row).forEach((entry) => seen[outcome].add(entry)),
      );
    }
    const isUnreported = (entry: Entry): boolean => {
      const covered = reports.filter((report) => coversReport(entry, report));
      const wouldList = (report: InspectedDocument): boolean =>
        report.kind?.reader?.isScan === true && hasLookedFor(entry, this.#getDigest(report).run().subjects);
      return covered.length > 0 && covered.every(wouldList);
    };
    return (entry) => {
      if (entry.hasRunOut) return 'run out';
      if (seen.failure.has(entry)) return 'in use';
      if (seen.success.has(entry)) return 'succeeds';
      return !seen.other.has(entry) && isUnreported(entry) ? 'not reported' : 'unused';
    };
  }

  /** The entries for reports with private names, but for those that fit a name which is shown. */
  #findPrivateEntries(
    documents: readonly InspectedDocument[],
    withPrivateNames: readonly InspectedDocument[],
  ): Set<Entry> {
    const doubtful = new Set(
      this.#entries.filter((entry) => withPrivateNames.some((report) => coversSeries(entry, report))),
    );
    for (const report of doubtful.size > 0 ? documents.filter(canFail) : []) {
      const { list, shownEntriesAt } = this.#createMatcher(report);
      list.names.forEach((_, row) => shownEntriesAt(row).forEach((entry) => doubtful.delete(entry)));
    }
    return doubtful;
  }

  /** The documents, with each usable file of known failures checked against the newest of them. */
  withNotes(
    documents: readonly InspectedDocument[],
    newest: readonly InspectedDocument[],
  ): InspectedDocument[] {
    const hasPrivateNames = ({ names, shownNames }: SubjectList): boolean =>
      shownNames !== undefined && !areEqual(maskNames(names), maskNames(shownNames));
    const withPrivateNames = documents.filter(
      (report) => report.privateValues.length > 0 && hasPrivateNames(this.#getDigest(report).run().subjects),
    );
    const [getState, privateEntries] = [
      this.#createStateLookup(newest),
      this.#findPrivateEntries(documents, withPrivateNames),
    ];
    return documents.map((document) => {
      if (!document.withEvidence || !isKnownFailuresFile(document)) return document;
      // The entries of a file with a mistake cannot be read, so any of them may be private.
      if (!isUsable(document))
        return withPrivateNames.length > 0 ? { ...document, namesPrivateValues: true } : document;
      const entries = this.#entries.filter(({ fileId }) => fileId === document.id);
      const indexes = entries.flatMap((entry, index) => (privateEntries.has(entry) ? index : []));
      const noted = document.withEvidence({ states: entries.map(getState), privateEntries: indexes });
      return { ...noted, namesPrivateValues: indexes.length > 0 };
    });
  }
}

export const NOTHING_KNOWN = new KnownFailures([], (document) => digestFor(document, DEFAULT_DISCLOSURE));
