import { asText, presentKeys } from '../../lib/json.ts';
import type { Validator } from '../../model/kind.ts';
import { receiptRules } from './receipt-rules.ts';
import { claimRules } from './rules.ts';
import type { Verification } from './schema.ts';
import validate from './schema.ts?ajv';

export const verificationValidator: Validator = {
  detect(value) {
    if (asText(value['schema']).startsWith('model-eol/verification@')) return 'tag';
    return !('schema' in value) && presentKeys(value, ['receipt', 'claims']).length === 2
      ? 'shape'
      : undefined;
  },
  typicalKeys: ['schema', 'receipt', 'claims', 'result'],
  rules: [...claimRules, ...receiptRules],
  validate(value, audit, { receipt }) {
    const report = audit.schema<Verification>(validate, value);
    audit.rules(claimRules, () => report.value);
    audit.rules(receiptRules, () => ({ report: report.value, receipt }));
  },
};
