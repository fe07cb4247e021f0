import type { Tone } from '../../model/section.ts';
import { TREND_SYMBOLS } from '../../model/trend.ts';

import './trend.css';

const BARS: Record<string, { word: string; tone?: Tone }> = {
  [TREND_SYMBOLS.success]: { word: 'succeeded', tone: 'good' },
  [TREND_SYMBOLS.failure]: { word: 'failed', tone: 'bad' },
  [TREND_SYMBOLS.other]: { word: 'undecided', tone: 'neutral' },
  [TREND_SYMBOLS.absent]: { word: 'absent' },
};

/**
 * Draws a bar for each recent run. A failure's bar is taller, so colour is not the only sign.
 * @param text one of `TREND_SYMBOLS` for each run, and then any words to print beside the bars, such as "unstable"
 */
export function Trend({ text }: { text: string }) {
  const [symbols = '', ...words] = text.split(' ');
  const runs = Array.from(symbols, (symbol) => BARS[symbol]);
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
