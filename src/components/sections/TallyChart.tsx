import { useMemo, useState } from 'react';
import { sum } from '../../lib/lists.ts';
import { formatCount, plural } from '../../lib/words.ts';
import type { Chart } from '../../model/section.ts';
import { Text } from '../controls/Text.tsx';
import { useApp } from '../state/hooks.ts';

import './chart.css';

/** The share of its slot that a bar fills. Very many bars touch, since gaps would only flicker. */
const barWidth = (count: number): number => (count > 120 ? 1 : 0.8);

/** One SVG path for each part of the bars, so that the number of elements does not grow with the runs. */
function buildPaths({ bars, parts }: Chart): string[] {
  const bases = bars.map(() => 0);
  const width = barWidth(bars.length);
  return parts.map(({ values }) =>
    values
      .map((value, bar) => {
        const base = bases[bar] ?? 0;
        bases[bar] = base + value;
        return value > 0 ? `M${bar + (1 - width) / 2} ${-base}h${width}v${-value}h${-width}z` : '';
      })
      .join(''),
  );
}

/** A stacked bar for each run. A click on a bar opens its run. */
export function TallyChart({ chart }: { chart: Chart }) {
  const { navigate } = useApp();
  const { bars, parts } = chart;
  const [pointed, setPointed] = useState<number>();
  const paths = useMemo(() => buildPaths(chart), [chart]);
  const top = useMemo(
    () => bars.reduce((most, _, bar) => Math.max(most, sum(parts.map(({ values }) => values[bar] ?? 0))), 1),
    [bars, parts],
  );
  const shown = pointed ?? bars.length - 1;
  const barAt = ({ currentTarget, clientX }: { currentTarget: Element; clientX: number }): number => {
    const { left, width } = currentTarget.getBoundingClientRect();
    return Math.min(bars.length - 1, Math.max(0, Math.floor(((clientX - left) / width) * bars.length)));
  };
  const description = parts
    .map(({ label, values }) => `${label} from ${values[0]} to ${values.at(-1)}`)
    .join(', ');
  return (
    <figure className="chart card">
      <figcaption className="cluster">
        <code>
          <Text>{bars[shown]?.label ?? ''}</Text>
        </code>
        {parts.map(({ label, tone, values }) => (
          <span key={label} className="with-swatch" data-tone={tone}>
            <b>{formatCount(values[shown] ?? 0)}</b> {label}
          </span>
        ))}
      </figcaption>
      <div className="chart-scale quiet small" aria-hidden>
        <span>{formatCount(top)}</span>
        <span>0</span>
      </div>
      {/* oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/no-noninteractive-element-interactions -- the table below opens each run too */}
      <svg
        role="img"
        aria-label={`Over ${plural(bars.length, 'run')}: ${description}. The table below has every number.`}
        viewBox={`0 ${-top} ${bars.length} ${top}`}
        preserveAspectRatio="none"
        style={{ maxWidth: bars.length * 64 }}
        onPointerMove={(event) => setPointed(barAt(event))}
        onPointerLeave={() => setPointed(undefined)}
        onClick={(event) => void navigate({ type: 'document', id: bars[barAt(event)]?.documentId ?? '' })}
      >
        {pointed !== undefined && <rect x={pointed} y={-top} width={1} height={top} />}
        {parts.map(({ label, tone }, index) => (
          <path key={label} d={paths[index]} data-tone={tone} />
        ))}
      </svg>
      <div className="chart-ends quiet small" style={{ maxWidth: bars.length * 64 }} aria-hidden>
        <span>oldest</span>
        <span>newest</span>
      </div>
    </figure>
  );
}
