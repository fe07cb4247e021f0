import { Button } from '../controls/Button.tsx';
import { useState } from 'react';
import type { DocumentInfo } from '../../worker/page-info.ts';
import { Text } from '../controls/Text.tsx';
import { useQuery, useSlice } from '../state/hooks.ts';

function centre(mark: HTMLElement | null): void {
  const scroller = mark?.closest('.source-excerpt');
  if (mark && scroller) scroller.scrollTop = mark.offsetTop - scroller.clientHeight / 2;
}

/** This many characters are shown on each side of a place at first, and as many more at each request. */
const STEP = 12_000;

export function Excerpt({ document }: { document: DocumentInfo }) {
  const offset = useSlice((state) => state.sourceJump?.place.offset ?? 0);
  return <LinesAround key={`${document.id} ${offset}`} id={document.id} offset={offset} />;
}

function LinesAround({ id, offset }: { id: string; offset: number }) {
  const [reach, setReach] = useState({ before: STEP, after: STEP });
  const answer = useQuery('excerpt', id, offset, reach);
  // The lines in sight stay while more are on their way.
  const [excerpt, setExcerpt] = useState(answer);
  if (answer && answer !== excerpt) setExcerpt(answer);
  if (!excerpt) return null;
  const more = (side: keyof typeof reach, label: string) => (
    <Button className="source-more" onClick={() => setReach({ ...reach, [side]: reach[side] + STEP })}>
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
              <mark ref={centre} data-tone="warn">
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
