import type { Tone } from '../../model/section.ts';
import { CHART_SYMBOLS, TREND_SYMBOLS } from '../../model/trend.ts';

import './trend.css';

const BARS: Record<string, { word: string; tone?: Tone; height?: number }> = {
  [TREND_SYMBOLS.success]: { word: 'succeeded', tone: 'good' },
  [TREND_SYMBOLS.failure]: { word: 'failed', tone: 'bad' },
  [TREND_SYMBOLS.flaky]: { word: 'passed on a retry', tone: 'warn' },
  [TREND_SYMBOLS.other]: { word: 'undecided', tone: 'neutral' },
  [TREND_SYMBOLS.absent]: { word: 'absent' },
  ...Object.fromEntries(
    Array.from(CHART_SYMBOLS, (symbol, level) => [
      symbol,
      { word: `${level + 1} of ${CHART_SYMBOLS.length}`, tone: 'info', height: 3 + 2 * level },
    ]),
  ),
};

/**
 * Draws a bar for each recent run. A failure's bar is taller, so colour is not the only sign.
 * @param text one of `TREND_SYMBOLS` or `CHART_SYMBOLS` for each run, and then any words to print beside the bars, such as "unstable"
 */
export function Trend({ text }: { text: string }) {
  const [symbols = '', ...words] = text.split(' ');
  const runs = Array.from(symbols, (symbol) => BARS[symbol]);
  const label = `Oldest first: ${runs.map((run) => run?.word).join(', ')}`;
  return (
    <span className="trend">
      <span role="img" aria-label={label} title={label}>
        {runs.map((run, index) => (
          <span key={index} data-tone={run?.tone} style={{ height: run?.height }} />
        ))}
      </span>
      {words.length > 0 && words.join(' ')}
    </span>
  );
}
