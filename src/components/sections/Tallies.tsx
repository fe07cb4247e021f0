import { use } from 'react';
import { formatCount } from '../../lib/words.ts';
import type { CountInfo, SectionInfo } from '../../worker/report.ts';
import { Text } from '../controls/Text.tsx';
import { markOf, MarksContext } from '../report/marks.ts';
import { usePage, useSlice } from '../state/hooks.ts';
import { viewOf } from '../state/state.ts';
import { isFilteredTo } from '../state/viewing.ts';
import './tally.css';
import { useScrollRequest } from './use-scroll-request.ts';

function CountButton({ count }: { count: CountInfo }) {
  const { showRows } = usePage();
  const { label, tone, text, value, recount, remark, pointer, rows } = count;
  const isPressed = useSlice((state) =>
    rows?.column === undefined ? undefined : isFilteredTo(viewOf(state), rows),
  );
  const isDisputed = recount !== undefined && recount !== value;
  return (
    <li {...markOf(use(MarksContext).get(pointer))}>
      <button
        type="button"
        className="tally-count"
        data-tone={tone}
        aria-pressed={isPressed}
        disabled={!rows || (value === 0 && !isDisputed && !isPressed)}
        onClick={() => rows && showRows(rows)}
      >
        <b>
          <Text>{String(value) === text && value !== undefined ? formatCount(value) : text || '?'}</Text>
        </b>{' '}
        {label}
        {isDisputed && (
          <span className="tally-recount" data-tone="warn">
            {' '}
            {text ? 'stated' : 'not stated'}, {formatCount(recount)} counted
          </span>
        )}
        {remark && <span className="quiet small"> ({remark})</span>}
      </button>
    </li>
  );
}

function Tally({ section: { id, title, intro, tally = [] } }: { section: SectionInfo }) {
  return (
    <section ref={useScrollRequest(id)} className="tally card stack" aria-label={title}>
      <div>
        <h2 tabIndex={-1}>{title}</h2> {intro && <p className="quiet small">{intro}</p>}
      </div>
      <div className="tally-bar" aria-hidden>
        {tally.map(
          ({ label, tone, value = 0 }) =>
            value > 0 && <span key={label} data-tone={tone} style={{ flexGrow: value }} />,
        )}
      </div>
      <ul>
        {tally.map((count) => (
          <CountButton key={count.label} count={count} />
        ))}
      </ul>
    </section>
  );
}

export function Tallies({ sections }: { sections: SectionInfo[] }) {
  if (sections.length === 0) return null;
  return (
    <div className="tally-group">
      {sections.map((section) => (
        <Tally key={section.id} section={section} />
      ))}
    </div>
  );
}
