import type { LineFormat } from '../intake/log-text.ts';
import type { Format } from './format.ts';

/** A format whose report is a whole file of JSON Lines. Its `matches` and its reader get the list of the lines. */
export interface JsonLinesFormat extends Format {
  jsonLines: LineFormat;
}
