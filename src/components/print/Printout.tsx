import { useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { visible } from '../../lib/visible.ts';
import type { Grid, TextReport } from '../../tables/extract.ts';
import type { Report } from '../../worker/report.ts';
import { usePage, useSlice } from '../state/hooks.ts';
import { isStale, viewOf } from '../state/state.ts';
import './printout.css';

const SETTLING_TIME = 250;

function useIsPrinting(): boolean {
  const [isPrinting, setPrinting] = useState(() => matchMedia('print').matches);
  useEffect(() => {
    const media = matchMedia('print');
    const controller = new AbortController();
    // The browser lays the pages out as soon as the event returns.
    const set = (value: boolean): void => flushSync(() => setPrinting(value));
    addEventListener('beforeprint', () => set(true), controller);
    addEventListener('afterprint', () => set(media.matches), controller);
    media.addEventListener('change', () => set(media.matches), controller);
    return () => controller.abort();
  }, []);
  return isPrinting;
}

/** Printing cannot wait for the worker, so the text is fetched whenever the view has settled. */
function useExtract(report: Report): TextReport | undefined {
  const { ask } = usePage();
  const view = useSlice(viewOf);
  const [ready, setReady] = useState<{ report: Report; extract: TextReport | undefined }>();
  const isFirst = ready?.report !== report;
  useEffect(() => {
    const prepare = (): void => {
      ask((workspace) => workspace.printout(report.route, view)).then(
        (extract) => setReady({ report, extract }),
        () => {},
      );
    };
    const timer = setTimeout(prepare, isFirst ? 0 : SETTLING_TIME);
    return () => clearTimeout(timer);
    // oxlint-disable-next-line react-hooks/exhaustive-deps -- the first answer is no reason to ask again
  }, [ask, report, view]);
  return isFirst ? undefined : ready.extract;
}

function Pairs({ pairs }: { pairs: [string, string][] }) {
  return (
    <dl>
      {pairs.map(([label, text], index) => (
        <div key={index}>
          <dt>{visible(label)}</dt>
          <dd>{visible(text)}</dd>
        </div>
      ))}
    </dl>
  );
}

function PrintedTable({ grid: { columns, rows } }: { grid: Grid }) {
  const width = columns.filter(({ place }) => !place).length;
  return (
    <table>
      <thead>
        <tr>{columns.map(({ title, place }, index) => !place && <th key={index}>{visible(title)}</th>)}</tr>
      </thead>
      {rows.map((row, key) => (
        <tbody key={key}>
          <tr>
            {columns.map(({ place }, index) => !place && <td key={index}>{visible(row[index] ?? '')}</td>)}
          </tr>
          {columns.map(
            ({ title, place }, index) =>
              place &&
              row[index] && (
                <tr key={index}>
                  <td colSpan={width}>{visible(`${title}: ${row[index]}`)}</td>
                </tr>
              ),
          )}
        </tbody>
      ))}
    </table>
  );
}

export function Printout({ report }: { report: Report }) {
  const extract = useExtract(report);
  const isOutOfDate = useSlice(isStale);
  if (!useIsPrinting()) return null;
  if (isOutOfDate)
    return (
      <p className="printout">
        This report is older than its last edit. Mend the source, then print it again.
      </p>
    );
  if (!extract) return <p className="printout">The report was still being prepared. Print it again.</p>;
  return (
    <article className="printout">
      <h1>{visible(extract.title)}</h1>
      <Pairs pairs={extract.facts} />
      {extract.problems.length > 0 && <h2>Problems</h2>}
      <ul>
        {extract.problems.map((problem, index) => (
          <li key={index}>{visible(problem)}</li>
        ))}
      </ul>
      {extract.sections.map(({ title, intro, fields, snippets, grid, notes }, key) => (
        <section key={key}>
          <h2>{visible(title)}</h2>
          {intro && <p>{visible(intro)}</p>}
          <Pairs pairs={[...fields, ...snippets.map(({ label, text }): [string, string] => [label, text])]} />
          {grid && <PrintedTable grid={grid} />}
          {notes.map((note) => (
            <p key={note}>{visible(note)}</p>
          ))}
        </section>
      ))}
    </article>
  );
}
