import { startTransition, useEffect, useState } from 'react';
import type { PageInfo, SectionInfo } from '../../worker/page-info.ts';
import { afterPaint } from '../controls/after-paint.ts';
import { SectionView } from './SectionView.tsx';

/** About a screenful is drawn in each frame. A section's heading and tools count as a few rows. */
const ROWS_PER_FRAME = 24;
const HEADING_ROWS = 3;

/** How many sections will have been drawn after the next frame. */
function countAfterNextFrame(sections: readonly SectionInfo[], drawn: number): number {
  let count = drawn;
  for (let rows = 0; count < sections.length; count++) {
    const { table, fields = [] } = sections[count] ?? {};
    rows += HEADING_ROWS + (table?.first.rows.length ?? 0) + fields.length / 4;
    if (rows > ROWS_PER_FRAME && count > drawn) break;
  }
  return count;
}

interface SectionsProps {
  page: PageInfo;
  sections: readonly SectionInfo[];
  /** The tallies, by the id of the section that they are drawn in. */
  tallies: ReadonlyMap<string | undefined, SectionInfo[]>;
}

/** Draws the first screen at once and the rest a frame at a time, so that no one task stalls the page. */
export function Sections({ page, sections, tallies }: SectionsProps) {
  const [drawn, setDrawn] = useState(() => countAfterNextFrame(sections, 0));
  useEffect(() => {
    if (drawn >= sections.length) return undefined;
    return afterPaint(() => startTransition(() => setDrawn(countAfterNextFrame(sections, drawn))));
  }, [sections, drawn]);
  return (
    <div className="report-sections stack" aria-busy={drawn < sections.length}>
      {sections.slice(0, drawn).map((section) => (
        <SectionView key={section.id} page={page} section={section} tallies={tallies.get(section.id)} />
      ))}
    </div>
  );
}
