import { describeValue } from '../../json-schema/messages.ts';
import {
  asObjects,
  asText,
  formatJson,
  type JsonObject,
  type Loose,
  getMember,
  toPlainText,
} from '../../lib/json.ts';
import type { Subject } from '../../model/report.ts';
import type { Table, Tone } from '../../model/section.ts';
import { parseIdentity, type IdentityClaim } from '../../validators/verification/claims.ts';
import type { Claim } from '../../validators/verification/schema.ts';
import { asStatus, buildListTable, createToneLookup, type ColumnSpec } from '../build.ts';
import { failureColumn, toOnlyAttempt } from '../failure-column.ts';
import { findFlags, missingFlags } from './next-run.ts';

export const CLAIM_TONES: Record<string, Tone> = {
  verified: 'good',
  mismatch: 'bad',
  'not-checked': 'warn',
  'not-applicable': 'neutral',
};

export const resultTone = createToneLookup({ verified: 'good', partial: 'warn', mismatch: 'bad' });

export const listClaims = (report: unknown): JsonObject[] => asObjects(getMember(report, 'claims'));

const readIdentity = (row: Loose<Claim>): IdentityClaim | undefined => parseIdentity(asText(row.claim));

function shortenName(claim: unknown): unknown {
  const identity = parseIdentity(asText(claim));
  return identity ? `result${identity.suffix}` : claim;
}

const identityColumn = (id: 'publisher' | 'id' | 'via', title: string): ColumnSpec<Loose<Claim>> => ({
  id,
  title,
  type: 'code',
  optional: true,
  value: (row) => readIdentity(row)?.[id] ?? undefined,
});

/** The text "true" is not the value true, so it keeps its quotes. So does text whose spaces could be missed. */
const quoteIfUnclear = (value: unknown): unknown =>
  typeof value === 'string' && /^(true|false|null|)$|^\s|\s$|\s\s/.test(value) ? `"${value}"` : value;

const formatValue = (value: unknown): string => (value === undefined ? 'nothing' : formatJson(value));

/** Both values whole, one above the other. */
const describeMismatch = ({ expected, actual }: Loose<Claim>): string =>
  `The input gave another value than the receipt has.\n\nExpected: ${formatValue(expected)}\nActual:   ${formatValue(actual)}`;

export function claimSubject({ claim, status, expected, actual }: Loose<Claim>, index: number): Subject {
  const subject = { name: toPlainText(claim), pointer: `/claims/${index}` };
  if (status !== 'mismatch') return { ...subject, outcome: status === 'verified' ? 'success' : 'other' };
  return {
    ...subject,
    outcome: 'failure',
    reason: `The receipt has ${describeValue(expected)}, but the input gave ${describeValue(actual)}.`,
    message: describeMismatch({ expected, actual }),
  };
}

export function claimsTable(claims: unknown): Table {
  const missing = new Set(missingFlags(asObjects(claims)));
  const needs = ({ status, input }: Loose<Claim>): string | undefined =>
    status === 'not-checked'
      ? findFlags(input)
          .filter((flag) => missing.has(flag))
          .join(' ')
      : undefined;
  return buildListTable<Claim>(claims, '/claims', {
    emptyText: 'The report lists no claims.',
    identity: (row) => toPlainText(row.claim),
    emphasis: ({ status }) => (status === 'mismatch' ? 'bad' : undefined),
    columns: [
      { id: 'claim', title: 'Claim', type: 'code', format: shortenName },
      identityColumn('publisher', 'Publisher'),
      identityColumn('id', 'Model id'),
      identityColumn('via', 'Via'),
      { id: 'status', title: 'Status', ...asStatus(CLAIM_TONES) },
      { id: 'expected', title: 'Expected', type: 'hash', diffAgainst: 'actual', format: quoteIfUnclear },
      { id: 'actual', title: 'Actual', type: 'hash', diffAgainst: 'expected', format: quoteIfUnclear },
      { id: 'needs', title: 'Still needs', type: 'code', placement: 'below', optional: true, value: needs },
      // An unchecked claim's input usually equals "Still needs", and is then left out.
      {
        id: 'input',
        title: 'Input',
        type: 'code',
        placement: 'below',
        onlyWhenEmphasised: true,
        keys: ['input'],
        value: (row) => (needs(row) === row.input ? undefined : row.input),
      },
      {
        id: 'name',
        title: 'Full name',
        type: 'code',
        placement: 'details',
        optional: true,
        value: (row) => readIdentity(row) && row.claim,
      },
      failureColumn((row) => (row.status === 'mismatch' ? toOnlyAttempt(describeMismatch(row)) : undefined)),
    ],
  });
}
