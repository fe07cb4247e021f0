import { ChevronsDownUp, ChevronsUpDown } from 'lucide-react';
import { type CSSProperties, use, useMemo, useState } from 'react';
import { plural } from '../../lib/words.ts';
import { SearchContext, SearchedText } from '../controls/Text.tsx';
import { type Block, foldLines } from './folds.ts';
import { type Line, parseLines } from './lines.ts';
import './terminal.css';

const TONES: Partial<Record<string, string>> = {
  expected: 'good',
  actual: 'bad',
  'failing-source': 'bad',
  error: 'bad',
};

/** In characters. A wrapped line keeps its own indent, as far as a narrow screen allows. */
const getIndent = ({ gutter, text }: Line): number =>
  Math.min(10, gutter ? gutter.length + Number(gutter.endsWith('|')) : text.search(/\S|$/) + 2);

function Lines({ lines }: { lines: readonly Line[] }) {
  return lines.map((line, index) => {
    const { role = 'plain', gutter, spans } = line;
    return (
      <div
        key={index}
        className={`terminal-line is-${role}`}
        data-tone={TONES[role]}
        style={{ '--indent': `${getIndent(line)}ch` } as CSSProperties}
      >
        {gutter && (
          <span className="terminal-gutter">
            <SearchedText>{gutter}</SearchedText>
          </span>
        )}
        {spans.map(({ text, colour, isBold, isMarked }, order) => (
          <span
            key={order}
            data-colour={colour}
            className={`${isBold ? 'is-bold' : ''} ${isMarked ? 'is-marked' : ''}`}
          >
            <SearchedText>{text}</SearchedText>
          </span>
        ))}
        {!gutter && spans.length === 0 && <br />}
      </div>
    );
  });
}

/** Lines that are hidden until the user asks for them, or a search finds something in them. */
function Fold({ lines, fold }: Block) {
  const search = use(SearchContext);
  const [choice, setChoice] = useState<boolean>();
  const isOpen = choice ?? lines.some(({ text }) => search?.test(text));
  return (
    <>
      <button
        type="button"
        className="terminal-fold"
        aria-expanded={isOpen}
        onClick={() => setChoice(!isOpen)}
      >
        {isOpen ? <ChevronsDownUp /> : <ChevronsUpDown />}
        {fold === 'library'
          ? `${plural(lines.length, 'line')} from libraries`
          : plural(lines.length, fold === 'repeated' ? 'repeated line' : 'more line')}
      </button>
      {isOpen && <Lines lines={lines} />}
    </>
  );
}

/** An error or a command's output, with its colours, diffs and source, and with the frames of libraries folded. */
export function TerminalText({ text }: { text: string }) {
  const blocks = useMemo(() => foldLines(parseLines(text)), [text]);
  return (
    <div className="terminal">
      {blocks.map((block, index) =>
        block.fold ? <Fold key={index} {...block} /> : <Lines key={index} lines={block.lines} />,
      )}
    </div>
  );
}
