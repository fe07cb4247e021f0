import { asObject, asObjects, type JsonObject, type Loose, toPlainText } from '../../lib/json.ts';
import { countWhere } from '../../lib/lists.ts';
import { formatCount, formatList, plural, quote } from '../../lib/words.ts';
import type { Form } from '../../model/form.ts';
import type { Renderer } from '../../model/kind.ts';
import type { Section } from '../../model/section.ts';
import { EVAL, computeResult } from '../../validators/verification/claims.ts';
import {
  isOtherReceipt,
  type PairedReceipt,
  type VerificationEvidence,
} from '../../validators/verification/pairing.ts';
import type { Verification } from '../../validators/verification/schema.ts';
import { fieldsSection, tallyColumn, createFieldBuilder } from '../build.ts';
import { stateTone } from '../receipt/parts.ts';
import { CLAIM_TONES, listClaims, claimsTable, resultTone } from './claims.ts';
import { evalsSection, hasUnseenEvals } from './evals.ts';
import { missingFlags, nextRunSections } from './next-run.ts';

function summarise(claims: JsonObject[]): string {
  const result = computeResult(claims);
  const count = (status: string): number => countWhere(claims, (claim) => claim['status'] === status);
  if (claims.length === 0) return 'Partial: the report lists no claims, so nothing was checked';
  const applicable = claims.length - count('not-applicable');
  const of = (part: number): string => `${formatCount(part)} of ${plural(applicable, 'claim')}`;
  if (result === 'mismatch') return `Mismatch in ${of(count('mismatch'))}`;
  if (applicable === 0) return 'Partial: no claim applies, so nothing was checked';
  if (result === 'partial') return `Partial: ${of(count('not-checked'))} not checked`;
  return `Verified: ${of(count('verified'))} hold`;
}

function describeReceipt(
  stated: JsonObject,
  paired: PairedReceipt | undefined,
): { caveat?: string; failedEvals: number } {
  if (!paired) return { failedEvals: 0 };
  const name = quote(paired.name);
  if (isOtherReceipt(stated, paired))
    return { caveat: `${name} is not the receipt that this report was made from.`, failedEvals: 0 };
  const results = asObjects(paired.value['results']);
  const failedEvals = countWhere(results, ({ status }) => status !== 'pass');
  const outcomes =
    results.length > 0
      ? `, and ${formatCount(results.length - failedEvals)} of its ${plural(results.length, 'eval')} passed`
      : '';
  return { caveat: `Its receipt ${name} is open${outcomes}.`, failedEvals };
}

const PAIRED_BY: Record<PairedReceipt['pairedBy'], string> = {
  hash: 'by its hash',
  choice: 'as you chose',
  kept: 'as before',
  guess: 'as the only one that fits',
};

function receiptForms({ receipt, receiptIds }: VerificationEvidence): Form[] {
  const choice: Form = {
    type: 'partner',
    label: receipt ? 'Choose another receipt' : 'Choose an open receipt',
    options: receiptIds,
    direction: 'takes',
    rejection: receipt?.pairedBy === 'guess' || receipt?.pairedBy === 'kept' ? 'Not its receipt' : undefined,
  };
  return receipt ? [choice] : [{ type: 'file' }, choice];
}

function receiptSections(
  report: Loose<Verification>,
  evidence: VerificationEvidence = { receiptIds: [] },
): Section[] {
  const stated = asObject(report.receipt);
  const paired = evidence.receipt;
  const field = createFieldBuilder(stated, '/receipt');
  const information = [
    field('state', 'State', 'status', stateTone),
    field('checked_at', 'Checked at', 'time'),
    field('pending_pr', 'Pull request', 'link'),
    field('released', 'Released', 'code'),
  ];
  const intro = 'Copied from the receipt as information. These are not claims, and were not verified.';
  const sections: Section[] = [
    {
      id: 'receipt',
      title: 'Receipt',
      intro: paired
        ? `Paired with the open file ${quote(paired.name)} ${PAIRED_BY[paired.pairedBy]}, and compared with it claim by claim.`
        : 'Drop the receipt here, to check that no value was rewritten and no claim was left out. The report alone cannot show that.',
      forms: receiptForms(evidence),
      fields: [
        field('path', 'Path', 'code'),
        field('schema', 'Kind', 'code'),
        field('sha256', 'SHA-256', 'hash'),
      ],
    },
    ...fieldsSection('information', 'Receipt information', information, { intro }),
  ];
  if (paired?.value['schema'] === EVAL) {
    const outcomes = evalsSection(report, evidence);
    const warning = `From ${quote(paired.name)}, whose hash is not the report’s. These may be another run’s outcomes.`;
    sections.unshift(isOtherReceipt(stated, paired) ? { ...outcomes, intro: warning } : outcomes);
  }
  return sections;
}

export const verificationRenderer: Renderer<VerificationEvidence> = {
  headline(value, context) {
    const report: Loose<Verification> = asObject(value);
    const receipt = asObject(report.receipt);
    const claims = listClaims(report);
    const flags = missingFlags(claims);
    const evidence = describeReceipt(receipt, context.evidence?.receipt);
    const recomputed = computeResult(claims);
    const looksBetterThanKnown = recomputed === 'verified' && hasUnseenEvals(report, context.evidence);
    const caveats = [
      recomputed !== report.result &&
        `It states the result ${toPlainText(report.result) || 'nowhere'}, but its claims add up to ${recomputed}.`,
      flags.length > 0 && `To check the rest, run it again with ${formatList(flags)}.`,
      looksBetterThanKnown &&
        'Verified does not mean that the evals passed. Only its receipt says whether they did.',
      evidence.caveat,
      report.result === 'verified' &&
        receipt['released'] === false &&
        'Nothing was released: that is what was verified.',
    ];
    return {
      title: `Verification of ${toPlainText(receipt['path']) || 'a receipt'}`,
      summary:
        summarise(claims) +
        (evidence.failedEvals > 0 ? `; ${plural(evidence.failedEvals, 'eval')} did not pass` : '') +
        (looksBetterThanKnown ? '; eval outcomes unknown' : ''),
      bestMark: looksBetterThanKnown ? 'warn' : undefined,
      caveats: caveats.filter((caveat) => typeof caveat === 'string'),
    };
  },

  sections(value, { evidence }) {
    const report: Loose<Verification> = asObject(value);
    const field = createFieldBuilder(report, '');
    const claims = claimsTable(report.claims);
    return [
      { id: 'tally', title: 'Claims by status', tally: tallyColumn('claims', claims, 'status', CLAIM_TONES) },
      {
        id: 'claims',
        title: 'Claims',
        intro: 'Expected is the receipt’s value, and actual is what the input gave.',
        table: claims,
        notes: [
          'Verified means that the receipt matches the inputs. It means neither that the evals passed nor that a release happened.',
        ],
      },
      ...nextRunSections(asObject(report.receipt)['path'], listClaims(report)),
      ...receiptSections(report, evidence),
      {
        id: 'report',
        title: 'Report',
        fields: [
          field('result', 'Result', 'status', resultTone),
          field('structural', 'Receipt structure'),
          field('schema', 'Format', 'code'),
        ],
      },
    ];
  },
};
