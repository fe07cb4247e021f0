import type { SchemaCheck } from '../../json-schema/check.ts';
import type { Rule } from '../../model/rule.ts';
import type { Progress } from './progress-schema.ts';

/** Shallow to deep. */
export const DEPTHS = ['none', 'options', 'patches', 'configure', 'compile', 'install'];

export type PayloadRule<Payload> = Rule<{ payload: Payload; run: Progress }>;

export interface PayloadValidator<Payload> {
  schema: SchemaCheck;
  rules: readonly PayloadRule<Payload>[];
  /** The open vocabularies: the known words at each pointer pattern in the payload. */
  words: Record<string, readonly string[]>;
}
