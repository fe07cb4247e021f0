import type { Validator } from '../../model/kind.ts';
import { STANDARD_CLAIMS } from '../verification/claims.ts';

/** A receipt is evidence for a verification. It has no schema or rules of its own. */
export const receiptValidator: Validator = {
  detect: ({ schema }) =>
    typeof schema === 'string' && Object.hasOwn(STANDARD_CLAIMS, schema) ? 'tag' : undefined,
  typicalKeys: [],
  rules: [],
  validate() {},
};
