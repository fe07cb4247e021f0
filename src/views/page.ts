import type { Summary } from '../model/outcome.ts';
import type { Section } from '../model/section.ts';

/** A page's content, whether it shows one document, all of them, or two compared. */
export interface Page {
  /** What sort of thing it shows. */
  label: string;
  summary: Summary;
  readonly sections: Section[];
}
