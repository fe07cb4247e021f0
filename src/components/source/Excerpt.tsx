import { Button } from '../controls/Button.tsx';
import { useState } from 'react';
import type { DocumentInfo } from '../../worker/page-info.ts';
import { Text } from '../controls/Text.tsx';
import { useQuery, useSelector } from '../state/hooks.ts';

function scrollToCentre(mark: HTMLElement | null): void {
  const scroller = mark?.closest('.source-excerpt');
  if (mark && scroller) scroller.scrollTop = mark.offsetTop - scroller.clientHeight / 2;
}

/** This many characters are shown on each side of a place at first, and as many more at each request. */
const STEP = 12_000;

/** Read-only lines of the source, for a text that is too long to edit or a page that has no editor. */
export function Excerpt({ document }: { document: DocumentInfo }) {
  const offset = useSelector((state) => state.sourceJump?.place.offset ?? 0);
  return <LinesAround key={`${document.id} ${offset}`} id={document.id} offset={offset} />;
}

function LinesAround({ id, offset }: { id: string; offset: number }) {
  const [length, setLength] = useState({ before: STEP, after: STEP });
  const answer = useQuery('excerpt', id, offset, length);
  // The lines in sight stay while more are on their way.
  const [excerpt, setExcerpt] = useState(answer);
  if (answer && answer !== excerpt) setExcerpt(answer);
  if (!excerpt) return null;
  const more = (side: keyof typeof length, label: string) => (
    <Button className="source-more" onClick={() => setLength({ ...length, [side]: length[side] + STEP })}>
      {label}
    </Button>
  );
  const at = excerpt.column - 1;
  return (
    <section className="source-excerpt mono" tabIndex={0} aria-label={`Lines around line ${excerpt.line}`}>
      {excerpt.hasEarlier && more('before', 'Show earlier lines')}
      {excerpt.lines.map(({ number, text }) => (
        <div key={number} className={number === excerpt.line ? 'source-line' : undefined}>
          <span className="source-line-number">{number}</span>
          {number === excerpt.line ? (
            <span>
              <Text>{text.slice(0, at)}</Text>
              <mark ref={scrollToCentre} data-tone="warn">
                <Text>{text.slice(at, at + 1) || ' '}</Text>
              </mark>
              <Text>{text.slice(at + 1)}</Text>
            </span>
          ) : (
            <span>
              <Text>{text}</Text>
            </span>
          )}
        </div>
      ))}
      {excerpt.hasLater && more('after', 'Show later lines')}
    </section>
  );
}
