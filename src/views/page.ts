import type { Summary } from '../model/outcome.ts';
import type { Section } from '../model/section.ts';

/** A page's content, whether it shows one document, all of them, or two compared. */
export interface Page {
  /** The type of page, such as "Overview". */
  label: string;
  summary: Summary;
  readonly sections: Section[];
}
