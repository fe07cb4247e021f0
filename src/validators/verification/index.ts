import { asText, presentKeys } from '../../lib/json.ts';
import { quote } from '../../lib/words.ts';
import type { Validator } from '../../model/kind.ts';
import { gatherReceipt, type VerificationEvidence } from './pairing.ts';
import { receiptRules } from './receipt-rules.ts';
import { claimRules } from './rules.ts';
import type { Verification } from './schema.ts';
import validate from './schema.ts?ajv';

export const verificationValidator: Validator<VerificationEvidence> = {
  detect(value) {
    if (asText(value['schema']).startsWith('model-eol/verification@')) return 'tag';
    return !('schema' in value) && presentKeys(value, ['receipt', 'claims']).length === 2
      ? 'shape'
      : undefined;
  },
  typicalKeys: ['schema', 'receipt', 'claims', 'result'],
  describeOtherDocument: ({ schema }) =>
    typeof schema === 'string' && /^model-eol[/.]/.test(schema)
      ? `This is model-eol’s ${quote(schema)}, and not a verification. To write one, run: model-eol verify RECEIPT --json`
      : undefined,
  plainTextHint: (text) =>
    /model-eol|\breceipt\b/i.test(text) ? 'For model-eol verify, add --json.' : undefined,
  rules: [...claimRules, ...receiptRules],
  gatherEvidence: gatherReceipt,
  validate(value, checker, { receipt }) {
    const report = checker.schema<Verification>(validate, value);
    checker.rules(claimRules, () => report.value);
    checker.rules(receiptRules, () => ({ report: report.value, receipt }));
  },
};
