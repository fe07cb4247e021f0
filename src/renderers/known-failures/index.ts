import { asList, asObject, asText, type Loose } from '../../lib/json.ts';
import { countWhere } from '../../lib/lists.ts';
import { formatNonZeroCounts, plural } from '../../lib/words.ts';
import type { Renderer } from '../../model/kind.ts';
import type { KnownEvidence, KnownFailure, EntryState } from '../../model/known-failure.ts';
import type { Tone } from '../../model/section.ts';
import { knownFailuresValidator } from '../../validators/known-failures/index.ts';
import { asStatus, buildListTable, type ColumnSpec } from '../build.ts';

const STANDING_TONES: Record<EntryState, Tone> = {
  'in use': 'warn',
  'run out': 'bad',
  succeeds: 'info',
  'not reported': 'info',
  unused: 'neutral',
};

const listEntries = (value: unknown): readonly unknown[] => asList(asObject(value)['failures']);

const renderer: Renderer<KnownEvidence | undefined> = {
  showsEverything: true,

  headline(value, { evidence }) {
    const count = (...wanted: EntryState[]): number =>
      countWhere(evidence?.states, (standing) => wanted.includes(standing));
    const parts = [
      plural(listEntries(value).length, 'entry', 'entries'),
      ...formatNonZeroCounts([
        [count('in use'), 'in use'],
        [count('run out'), 'run out'],
        [count('succeeds', 'not reported'), 'no longer needed'],
      ]),
    ];
    return {
      title: 'Known failures',
      summary: evidence ? parts.join(', ') : 'It has a mistake, so it accepts nothing',
    };
  },

  sections(value, { evidence }) {
    const standing: ColumnSpec<Loose<KnownFailure>> = {
      id: 'standing',
      title: 'Today',
      ...asStatus(STANDING_TONES),
      optional: true,
      value: (_, index) => evidence?.states[index],
    };
    const table = buildListTable<KnownFailure>(asObject(value)['failures'], '/failures', {
      emptyText: 'No failure is accepted.',
      identity: (entry) => [entry.name, entry.series, entry.in].map(asText).filter(Boolean).join(' '),
      columns: [
        { id: 'name', title: 'Name', type: 'code' },
        standing,
        { id: 'series', title: 'Series', type: 'status', optional: true },
        { id: 'in', title: 'In', type: 'code', optional: true },
        { id: 'until', title: 'Until', type: 'code', optional: true },
        { id: 'reason', title: 'Reason', type: 'long', placement: 'below' },
        { id: 'url', title: 'Link', type: 'link', placement: 'below', optional: true },
      ],
    });
    return [{ id: 'entries', title: 'Entries', table }];
  },
};

export const knownFailuresKind = { validator: knownFailuresValidator, renderer };
