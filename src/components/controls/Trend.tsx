import type { Tone } from '../../model/section.ts';
import { TREND_SYMBOLS } from '../../model/trend.ts';

import './trend.css';

const BARS: Record<string, { word: string; tone?: Tone }> = {
  [TREND_SYMBOLS.success]: { word: 'succeeded', tone: 'good' },
  [TREND_SYMBOLS.failure]: { word: 'failed', tone: 'bad' },
  [TREND_SYMBOLS.other]: { word: 'undecided', tone: 'neutral' },
  [TREND_SYMBOLS.absent]: { word: 'absent' },
};

/** A bar for each recent run, and the words after them. A failure's bar is taller, so colour is not the only sign. */
export function Trend({ text }: { text: string }) {
  const [marks = '', ...words] = text.split(' ');
  const runs = Array.from(marks, (mark) => BARS[mark]);
  const label = `Oldest first: ${runs.map((run) => run?.word).join(', ')}`;
  return (
    <span className="trend">
      <span role="img" aria-label={label} title={label}>
        {runs.map((run, index) => (
          <span key={index} data-tone={run?.tone} />
        ))}
      </span>
      {words.length > 0 && words.join(' ')}
    </span>
  );
}
