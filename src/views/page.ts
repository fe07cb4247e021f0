import type { Headline, Section } from '../model/section.ts';

/** Which page to show. Documents are named by id. */
export type Route =
  | { page: 'document'; id: string }
  | { page: 'overview' }
  | { page: 'comparison'; before: string; after: string };

/** A page's content, whether it shows one document, all of them, or two compared. */
export interface Page {
  /** What sort of thing it shows. */
  label: string;
  headline: Headline;
  sections: Section[];
}
