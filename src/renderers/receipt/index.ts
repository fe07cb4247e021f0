import { asObject } from '../../lib/json.ts';
import { countWhere } from '../../lib/lists.ts';
import { formatCount, formatList, plural, quote } from '../../lib/words.ts';
import type { Renderer } from '../../model/kind.ts';
import type { Reader } from '../../model/report.ts';
import type { Headline, Section } from '../../model/section.ts';
import type { ReceiptEvidence } from '../../validators/receipt/index.ts';
import { EVAL } from '../../validators/verification/claims.ts';
import { verifyCommand } from '../verification/next-run.ts';
import { evalOutcomesSection, evalSubjects, receiptLabel } from './parts.ts';

const formatNames = (reports: readonly string[]): string => formatList(reports.map(quote));

function pairingHeadline(evidence: ReceiptEvidence): Omit<Headline, 'title'> {
  const { sha256, madeReports, otherReports, reportIds } = evidence;
  if (madeReports.length > 0) return { summary: `Evidence for ${formatNames(madeReports)}` };
  if (otherReports.length > 0) {
    return sha256 === undefined
      ? { summary: `Checked against ${formatNames(otherReports)}, without its hash` }
      : { summary: `Not the receipt that ${formatNames(otherReports)} was made from`, bestMark: 'warn' };
  }
  if (reportIds.length === 0 || sha256 === undefined)
    return { summary: 'The verification report of this receipt is not open' };
  return {
    summary: 'No open report was made from this receipt',
    bestMark: 'warn',
    caveats: ['Every open report states another hash, so this is another receipt or a changed one.'],
  };
}

function reportSection(name: string, evidence: ReceiptEvidence): Section {
  const { sha256, madeReports, otherReports, reportIds } = evidence;
  const reports = [...madeReports, ...otherReports];
  const section = {
    id: 'report',
    title: 'Its report',
    fields: [{ label: 'SHA-256 of this file', type: 'hash', value: sha256 } as const],
  };
  if (reports.length > 0)
    return {
      ...section,
      intro: `The page of ${formatNames(reports)} shows how a report and its receipt compare.`,
    };
  return {
    ...section,
    intro:
      'A receipt verifies nothing by itself. Drop here the verification report whose receipt.sha256 is this hash, or make one.',
    forms: [
      { type: 'file' },
      { type: 'partner', label: 'Check against an open report', options: reportIds, direction: 'serves' },
    ],
    snippets: [{ label: 'To make the report', text: verifyCommand(name) }],
  };
}

const listEvals = (receipt: unknown) =>
  evalSubjects(asObject(receipt)['results'], (_, index) => `/results/${index}`);

export const receiptReader: Reader = {
  read: (value) => ({ tools: ['model-eol'], subjects: listEvals(value) }),
};

export const receiptRenderer: Renderer<ReceiptEvidence> = {
  headline(value, { evidence }) {
    const title = receiptLabel(asObject(value)['schema']);
    const pairing = evidence ? pairingHeadline(evidence) : { summary: 'A receipt' };
    const evals = listEvals(value);
    const failed = countWhere(evals, ({ outcome }) => outcome === 'failure');
    const failures = failed > 0 ? `${formatCount(failed)} of ${plural(evals.length, 'eval')} failed. ` : '';
    return { ...pairing, title, summary: failures + pairing.summary };
  },

  sections(value, { name, evidence }) {
    const receipt = asObject(value);
    return [
      ...(receipt['schema'] === EVAL ? [evalOutcomesSection(receipt['results'], '/results')] : []),
      ...(evidence ? [reportSection(name, evidence)] : []),
    ];
  },
};
