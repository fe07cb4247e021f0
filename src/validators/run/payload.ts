import type { SchemaCheck } from '../../json-schema/check.ts';
import type { Rule } from '../../model/rule.ts';
import type { Progress } from './schema.ts';

/** How deep bentoo validates a package, from shallow to deep. */
export const DEPTHS = ['none', 'options', 'patches', 'configure', 'compile', 'install'];

/** What the rules of a payload get. */
export type InRun<Payload> = { payload: Payload; run: Progress };

export interface PayloadValidator<Payload> {
  schema: SchemaCheck;
  rules: readonly Rule<InRun<Payload>>[];
  /** The known values at each pointer pattern in the payload. Another value gets a note, since bentoo may add some. */
  words: Record<string, readonly string[]>;
}
