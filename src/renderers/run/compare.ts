import { asList, asNumber, asObjects, isList, getMember, toPlainText, type Loose } from '../../lib/json.ts';
import { countWhere, sum } from '../../lib/lists.ts';
import { capitalise, formatCount, plural } from '../../lib/words.ts';
import type { Section, Table, Tone } from '../../model/section.ts';
import { COMPARE_LISTS, type CompareList } from '../../validators/run/compare/listing.ts';
import type { CompareRun } from '../../validators/run/compare/schema.ts';
import { tallyColumn, createFieldBuilder, buildListTable } from '../build.ts';
import {
  listGroupedPackages,
  groupsSection,
  EVIDENCE,
  EVIDENCE_TONES,
  getRemovalEvidence,
  packageTable,
  VERSION_COLUMNS,
} from './compare-tables.ts';
import type { PayloadRenderer } from './payload.ts';

type Payload = Loose<CompareRun>;
type Unanswered = Record<'package' | 'local_version' | 'remote_version' | 'reason', unknown>;

const LISTS: Record<CompareList, { title: string; tone: Tone; meaning: string }> = {
  redundant: {
    title: 'Redundant',
    tone: 'info',
    meaning: 'bentoo found no declared reason to keep the overlay’s copy.',
  },
  needs_rebase: {
    title: 'Needs rebase',
    tone: 'warn',
    meaning: 'The overlay has changes of its own, on a version that the other repository has moved past.',
  },
  keep: { title: 'Keep', tone: 'neutral', meaning: 'The overlay’s copy earns its place.' },
  unknown: { title: 'Unknown', tone: 'warn', meaning: 'The run reached no recommendation.' },
};

const statedCount = (payload: Payload, list: CompareList): number =>
  asNumber(getMember(payload.verdicts, list)) ?? listedCount(payload, list);
const listedCount = (payload: Payload, list: CompareList): number => asList(payload[list]).length;
const total = (payload: Payload, count: typeof statedCount): number =>
  sum(COMPARE_LISTS.map((list) => count(payload, list)));

function verdictsSection(payload: Payload, at: string): Section {
  const unlisted = total(payload, statedCount) - total(payload, listedCount);
  return {
    id: 'verdicts',
    title: 'Verdicts',
    intro:
      unlisted > 0
        ? `${plural(unlisted, 'package is', 'packages are')} counted, but not listed in this export.`
        : undefined,
    tally: COMPARE_LISTS.map((list) => {
      const [listed, stated] = [listedCount(payload, list), statedCount(payload, list)];
      return {
        label: LISTS[list].title.toLowerCase(),
        tone: LISTS[list].tone,
        value: getMember(payload.verdicts, list),
        pointer: `${at}/verdicts/${list}`,
        // A list may be shorter than its count, but never longer.
        ...(listed > stated && { recount: listed }),
        ...(listed < stated && { remark: `${formatCount(listed)} listed` }),
        rows: { section: list },
      };
    }),
  };
}

function listSection(payload: Payload, list: CompareList, table: Table): Section {
  const { title, meaning } = LISTS[list];
  return {
    id: list,
    title,
    intro: `${formatCount(table.size)} of ${formatCount(statedCount(payload, list))} listed. ${meaning}`,
    table,
  };
}

function unsettledSections({ unanswered, reading_failures: failures }: Payload, at: string): Section[] {
  const sections: (Section | false)[] = [
    unanswered !== undefined && {
      id: 'unanswered',
      title: 'Unanswered',
      intro: 'Packages that the run could not settle, and why.',
      table: buildListTable<Unanswered>(unanswered, `${at}/unanswered`, {
        emptyText: 'Every package got its answer.',
        identity: (row) => toPlainText(row.package),
        columns: [
          { id: 'package', title: 'Package', type: 'code' },
          ...VERSION_COLUMNS,
          { id: 'reason', title: 'Reason', type: 'long', placement: 'below' },
        ],
      }),
    },
    failures !== undefined && {
      id: 'reading_failures',
      title: 'Reading failures',
      table: buildListTable<Record<'cause' | 'count', unknown>>(failures, `${at}/reading_failures`, {
        emptyText: 'No reading failed.',
        identity: (row) => toPlainText(row.cause),
        columns: [
          { id: 'cause', title: 'Cause', type: 'text' },
          { id: 'count', title: 'Readings', type: 'number' },
        ],
      }),
    },
  ];
  return sections.filter((section) => section !== false);
}

/** A filter flag can leave rows out, so a list may be shorter than its count. If it is longer, the count is wrong. */
const bestKnownCount = (payload: Payload, list: CompareList): number =>
  Math.max(statedCount(payload, list), listedCount(payload, list));

function describeNotToDelete({ redundant }: Payload): string {
  const count = countWhere(asObjects(redundant), (row) => getRemovalEvidence(row) === 'do not delete');
  return count > 0 ? `, ${formatCount(count)} not to be deleted` : '';
}

function redundantSections(payload: Payload, table: Table): Section[] {
  if (table.size === 0) return [listSection(payload, 'redundant', table)];
  const tally = tallyColumn('redundant', table, 'removal', EVIDENCE_TONES);
  const meanings = Object.entries(EVIDENCE).filter(([word]) =>
    tally.some(({ label, value }) => label === word && value !== 0),
  );
  return [
    { id: 'removal', title: 'Redundant rows by evidence', tally },
    {
      ...listSection(payload, 'redundant', table),
      snippets: [{ label: 'To decide what can go', text: 'bentoo overlay prune' }],
      notes: [meanings.map(([word, { meaning }]) => `${capitalise(word)}: ${meaning}.`).join(' ')],
    },
  ];
}

export const compareRenderer: PayloadRenderer<CompareRun> = {
  title: 'Overlay comparison',
  unit: 'package',

  headline(payload) {
    const [redundant, rebase] = [
      bestKnownCount(payload, 'redundant'),
      bestKnownCount(payload, 'needs_rebase'),
    ];
    const unread = asNumber(payload.unread);
    const all = total(payload, bestKnownCount);
    const against = payload.repository ? ` against ${toPlainText(payload.repository)}` : '';
    const summary = `${formatCount(redundant)} of ${plural(all, 'package')} redundant${against}${describeNotToDelete(payload)}; ${plural(rebase, 'needs', 'need')} a rebase`;
    if (unread === undefined) return { summary, caveats: [] };
    const warning = `bentoo left ${formatCount(unread)} of ${plural(all, 'comparison')} unread, so the lists rest partly on version numbers alone.`;
    return { summary, caveats: [unread > 0 ? warning : 'Every comparison was read.'] };
  },

  *subjects(payload, { at }) {
    for (const list of COMPARE_LISTS) {
      for (const [index, row] of asList(payload[list]).entries())
        yield {
          name: toPlainText(getMember(row, 'package')),
          outcome: 'other',
          status: LISTS[list].title.toLowerCase(),
          tone: LISTS[list].tone,
          pointer: `${at}/${list}/${index}`,
        };
    }
  },

  // A comparison that could not reach every package is normal, so only an interruption counts.
  outcome: (_, { isInterrupted }) => (isInterrupted ? 'incomplete' : 'information'),

  sections(payload, { at }) {
    const field = createFieldBuilder(payload, at);
    const grouped = listGroupedPackages(payload.keep_groups);
    const buildPackageTable = (list: CompareList): Table =>
      packageTable(payload[list], `${at}/${list}`, list, grouped);
    const hasNotes = !isList(payload.notes) || payload.notes.length > 0;
    return [
      verdictsSection(payload, at),
      ...redundantSections(payload, buildPackageTable('redundant')),
      listSection(payload, 'needs_rebase', buildPackageTable('needs_rebase')),
      groupsSection(payload.keep_groups, at, statedCount(payload, 'keep') - listedCount(payload, 'keep')),
      listSection(payload, 'keep', buildPackageTable('keep')),
      listSection(payload, 'unknown', buildPackageTable('unknown')),
      ...unsettledSections(payload, at),
      {
        id: 'counts',
        title: hasNotes ? 'Counts and notes' : 'Counts',
        fields: [
          field('repository', 'Compared against', 'code'),
          field('scanned', 'Scanned', 'number'),
          field('in_both', 'In both', 'number'),
          field('only_local', 'Only in the overlay', 'number'),
          field('unread', 'Unread', 'number'),
          field('notes', 'Notes', 'long'),
        ],
      },
    ];
  },
};
