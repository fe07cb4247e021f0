import { audienceOf, type PageRef } from './page-info.ts';
import type { Snapshot } from './snapshot.ts';

/** A section's table as the page shows it. */
export const tableAt = ({ pages }: Snapshot, ref: PageRef, section: string) =>
  pages.table(ref.route, audienceOf(ref), section);
