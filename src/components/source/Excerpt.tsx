import { useMemo } from 'react';
import type { Question } from '../../worker/client.ts';
import type { Excerpt as Lines } from '../../worker/excerpt.ts';
import type { DocumentInfo } from '../../worker/report.ts';
import { Text } from '../controls/Text.tsx';
import { useAnswer, useSlice } from '../state/hooks.ts';

function centre(mark: HTMLElement | null): void {
  const scroller = mark?.closest('.source-excerpt');
  if (mark && scroller) scroller.scrollTop = mark.offsetTop - scroller.clientHeight / 2;
}

export function Excerpt({ document }: { document: DocumentInfo }) {
  const offset = useSlice((state) => state.sourceJump?.place.offset ?? 0);
  const excerpt = useAnswer(
    useMemo(
      (): Question<Lines | undefined> => (workspace) => workspace.excerpt(document.id, offset),
      [document.id, offset],
    ),
  );
  if (!excerpt) return null;
  const at = excerpt.column - 1;
  return (
    <section className="source-excerpt mono" tabIndex={0} aria-label={`Lines around line ${excerpt.line}`}>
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
    </section>
  );
}
