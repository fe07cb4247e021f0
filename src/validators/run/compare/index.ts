import type { PayloadValidator } from '../payload.ts';
import { countRules } from './count-rules.ts';
import { groupRules } from './group-rules.ts';
import { COMPARE_LISTS, STATUS_SPELLINGS } from './listing.ts';
import { rowRules } from './row-rules.ts';
import type { CompareRun } from './schema.ts';
import schema from './schema.ts?ajv';

export const comparePayload: PayloadValidator<CompareRun> = {
  schema,
  rules: [...countRules, ...rowRules, ...groupRules],
  words: Object.fromEntries(COMPARE_LISTS.map((list) => [`/${list}/*/status`, [...STATUS_SPELLINGS.keys()]])),
};
