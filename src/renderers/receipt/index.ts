import { asObject } from '../../lib/json.ts';
import { quote } from '../../lib/words.ts';
import { EVAL } from '../../validators/verification/claims.ts';
import type { Renderer } from '../../model/section.ts';
import { verifyCommand } from '../verification/next-run.ts';
import { evalOutcomes, receiptLabel } from './parts.ts';

export const receiptRenderer: Renderer = {
  headline: (value, { pairedWith }) => ({
    title: receiptLabel(asObject(value)['schema']),
    summary: pairedWith ? `Evidence for ${quote(pairedWith)}` : 'A receipt without its verification report',
    tone: 'neutral',
  }),

  sections(value, { name, sha256, pairedWith }) {
    const receipt = asObject(value);
    return [
      {
        id: 'report',
        title: 'Its report',
        lead: pairedWith
          ? `It is paired with ${quote(pairedWith)}, whose page shows how the two compare.`
          : 'A receipt verifies nothing by itself. Drop here the verification report whose receipt.sha256 is this hash, or make one.',
        asks: pairedWith ? undefined : 'file',
        fields: [{ label: 'SHA-256 of this file', type: 'hash', value: sha256 }],
        snippets: pairedWith ? undefined : [{ label: 'To make the report', text: verifyCommand(name) }],
      },
      ...(receipt['schema'] === EVAL ? [evalOutcomes(receipt['results'], '/results')] : []),
    ];
  },
};
