import { asList, asObject, asObjects, toPlainText, type Loose } from '../../lib/json.ts';
import type { Section, Table, Tone } from '../../model/section.ts';
import type { Scanned } from '../../validators/run/check/schema.ts';
import { asStatus, itemColumn, buildListTable, otherDataColumn, buildTable } from '../build.ts';
import { failureColumn, toOnlyAttempt } from '../failure-column.ts';
import { EBUILD_VERSION } from './gentoo-version.ts';

// The tables of the list `scanned` of bentoo's update check: each package, and whether upstream has a newer version.

export const SCAN_TONES: Record<string, Tone> = {
  update: 'info',
  held: 'warn',
  error: 'bad',
  'not comparable': 'warn',
  orphaned: 'warn',
  'up to date': 'good',
};

export function getScanState(row: Loose<Scanned>): string {
  if (row.orphaned === true) return 'orphaned';
  if (row.error) return 'error';
  if (row.not_comparable === true) return 'not comparable';
  if (row.held) return 'held';
  return row.has_update === true ? 'update' : 'up to date';
}

const describeCache = (isCached: unknown): unknown => (isCached === true ? 'cached' : isCached || undefined);

function describeRequirements(requirements: unknown): string[] {
  return asObjects(requirements).map(
    (requirement) =>
      `${toPlainText(requirement['package'])} ${toPlainText(requirement['version'])} (${toPlainText(requirement['state'])})`,
  );
}

export function scannedTable(scanned: unknown, at: string): Table {
  return buildListTable<Scanned>(scanned, `${at}/scanned`, {
    emptyText: 'No package was scanned.',
    identity: (row) => toPlainText(row.package),
    emphasis: (row) => (row.error ? 'bad' : undefined),
    fold: { label: 'up to date', includes: (row) => getScanState(row) === 'up to date' },
    columns: [
      { id: 'package', title: 'Package', type: 'code' },
      { id: 'state', title: 'State', ...asStatus(SCAN_TONES), keys: ['has_update'], value: getScanState },
      { id: 'current_version', title: 'Current', ...EBUILD_VERSION },
      { id: 'candidate_version', title: 'Upstream', ...EBUILD_VERSION },
      { id: 'type', title: 'Type', type: 'text' },
      { id: 'from_cache', title: 'Cache', type: 'status', format: describeCache },
      { id: 'error', title: 'Error', type: 'output', placement: 'below' },
      failureColumn(({ error }) => (error ? toOnlyAttempt(error) : undefined)),
      { id: 'held', title: 'Held', type: 'long', placement: 'below' },
      {
        id: 'requirements',
        title: 'Requires',
        type: 'long',
        placement: 'below',
        format: describeRequirements,
      },
      { id: 'has_update', title: 'Has update', type: 'code', placement: 'details' },
      { id: 'not_comparable', title: 'Not comparable', type: 'code', placement: 'details' },
      { id: 'orphaned', title: 'Orphaned', type: 'code', placement: 'details' },
    ],
  });
}

export function requirementSections(scanned: unknown, at: string): Section[] {
  const rows = asObjects(scanned).flatMap((owner, row) =>
    asList(owner['requirements']).map((item, index) => ({
      owner: owner['package'],
      item,
      pointer: `${at}/scanned/${row}/requirements/${index}`,
    })),
  );
  if (rows.length === 0) return [];
  const requirements = buildTable(rows, {
    emptyText: '',
    identity: ({ owner, item }) => `${toPlainText(owner)} needs ${toPlainText(asObject(item)['package'])}`,
    pointer: ({ pointer }) => pointer,
    columns: [
      { id: 'owner', title: 'Update', type: 'code' },
      { ...itemColumn('package'), title: 'Needs', type: 'code' },
      { ...itemColumn('version'), title: 'Version', ...EBUILD_VERSION },
      {
        ...itemColumn('state'),
        title: 'State',
        ...asStatus({ present: 'good', pending: 'warn', missing: 'bad' }),
      },
      otherDataColumn(['package', 'version', 'state'], ({ item }) => item),
    ],
  });
  const intro = 'What each update needs from the overlay first.';
  return [{ id: 'requirements', title: 'Requirements', intro, table: requirements }];
}
