import { use } from 'react';
import { formatCount } from '../../lib/words.ts';
import { filterWords, tableView } from '../../model/view.ts';
import type { CountInfo, SectionInfo } from '../../worker/page-info.ts';
import { Menu } from '../controls/Menu.tsx';
import { Text } from '../controls/Text.tsx';
import { getProblemAttributes, ProblemsContext } from '../problems/problem-highlights.ts';
import { useApp, useSelector } from '../state/hooks.ts';
import { getView } from '../state/state.ts';
import { ColumnFilter } from '../table/toolbar/ColumnFilter.tsx';
import './tally.css';
import { useScrollRequest } from './use-scroll-request.ts';

function CountButton({ count }: { count: CountInfo }) {
  const { showRows } = useApp();
  const { label, tone, text, value, recount, remark, pointer, rows } = count;
  const isPressed = useSelector((state) =>
    rows?.column === undefined
      ? undefined
      : filterWords(tableView(getView(state), rows.section), rows.column).includes(rows.word ?? ''),
  );
  const isDisputed = recount !== undefined && recount !== value;
  return (
    <li {...getProblemAttributes(use(ProblemsContext).get(pointer))}>
      <button
        type="button"
        className="tally-count with-swatch"
        data-tone={tone}
        aria-pressed={isPressed}
        disabled={!rows}
        onClick={() => rows && showRows(rows)}
      >
        <b>
          <Text>{String(value) === text && value !== undefined ? formatCount(value) : text || '?'}</Text>
        </b>{' '}
        <Text>{label}</Text>
        {isDisputed && (
          <span className="tally-recount" data-tone="warn">
            {' '}
            (the rows show {formatCount(recount)})
          </span>
        )}
        {remark && <span className="quiet small"> ({remark})</span>}
      </button>
    </li>
  );
}

/** A row of counts, such as “3 failed”. A click on a count filters its table. */
export function Tally({ section }: { section: SectionInfo }) {
  const { id, title, pageNote, intro = pageNote, tally = [], tallyOverlaps, tallyRest } = section;
  const page = useSelector((state) => state.page);
  const parts = tally.filter(({ value = 0 }) => value > 0);
  return (
    <div
      ref={useScrollRequest('section', (view) => view.section === id)}
      role="group"
      className="tally row"
      aria-label={title}
      title={title}
      data-section={id}
    >
      {!tallyOverlaps && new Set(parts.map(({ tone }) => tone)).size > 1 && (
        <div className="tally-bar" aria-hidden>
          {parts.map(({ label, tone, value }) => (
            <span key={label} data-tone={tone} style={{ flexGrow: value }} />
          ))}
        </div>
      )}
      <ul className="cluster">
        {tally.map((count, index) => (
          <CountButton key={index} count={count} />
        ))}
        {tallyRest && page ? (
          <li>
            <Menu button={{ className: 'is-plain is-small tally-rest', children: intro }}>
              <ColumnFilter page={page} {...tallyRest} />
            </Menu>
          </li>
        ) : (
          intro && <li className="tally-intro quiet small">{intro}</li>
        )}
      </ul>
    </div>
  );
}
