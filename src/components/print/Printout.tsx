import { useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { escapeInvisible } from '../../lib/visible.ts';
import { formatCount } from '../../lib/words.ts';
import { describeRecorded, RECORD_TITLE } from '../../model/record.ts';
import type { TextPage } from '../../tables/text-sections.ts';
import type { PageInfo } from '../../worker/page-info.ts';
import { useApp, useSelector } from '../state/hooks.ts';
import { isStale, getView } from '../state/state.ts';
import { PrintedGrid } from './PrintedGrid.tsx';
import { PrintedTable, WholeWords } from './PrintedTable.tsx';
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
function useTextPage(page: PageInfo): TextPage | undefined {
  const { ask } = useApp();
  const view = useSelector(getView);
  const [ready, setReady] = useState<{ page: PageInfo; textPage: TextPage | undefined }>();
  const isFirst = ready?.page !== page;
  useEffect(() => {
    const prepare = (): void => {
      ask('printout', page.ref, view).then(
        (textPage) => setReady({ page, textPage }),
        () => {},
      );
    };
    const timer = setTimeout(prepare, isFirst ? 0 : SETTLING_TIME);
    return () => clearTimeout(timer);
    // oxlint-disable-next-line react-hooks/exhaustive-deps -- `isFirst` changes when the answer arrives, which must not ask again
  }, [ask, page, view]);
  return isFirst ? undefined : ready.textPage;
}

function Pairs({ pairs }: { pairs: [string, string][] }) {
  if (pairs.length === 0) return null;
  return (
    <dl>
      {pairs.map(([label, text], index) => (
        <div key={index}>
          <dt>
            <WholeWords>{label}</WholeWords>
          </dt>
          <dd>
            <WholeWords>{text}</WholeWords>
          </dd>
        </div>
      ))}
    </dl>
  );
}

function TitledList({ title, items, total }: { title: string; items: string[]; total: number }) {
  if (items.length === 0) return null;
  return (
    <>
      <h2>{title}</h2>
      <ul>
        {items.map((item, index) => (
          <li key={index}>
            <WholeWords>{item}</WholeWords>
          </li>
        ))}
      </ul>
      {total > items.length && <p>{formatCount(total - items.length)} more are not listed.</p>}
    </>
  );
}

/** What is printed in place of the page: every row as plain text, without private values. */
export function Printout({ page }: { page: PageInfo }) {
  const textPage = useTextPage(page);
  const givenTitle = useSelector((state) => getView(state).title?.trim());
  const isOutOfDate = useSelector(isStale);
  if (!useIsPrinting()) return null;
  if (isOutOfDate)
    return (
      <p className="printout">
        This report is older than its last edit. Mend the source, then print it again.
      </p>
    );
  if (!textPage) return <p className="printout">The report was still being prepared. Print it again.</p>;
  return (
    <article className="printout">
      <h1>{escapeInvisible(givenTitle || textPage.title)}</h1>
      <Pairs pairs={textPage.facts} />
      <TitledList
        title="Failed"
        items={textPage.failures.map(([name, reason]) => `${name}: ${reason}`)}
        total={textPage.failureCount}
      />
      <TitledList title="Problems" items={textPage.problems} total={textPage.problems.length} />
      {textPage.sections.map(({ title, intro, fields, snippets, sheet, grid, notes }, key) => (
        <section key={key}>
          <h2>{escapeInvisible(title)}</h2>
          {intro && !grid && <p className="printout-intro">{escapeInvisible(intro)}</p>}
          <Pairs pairs={[...fields, ...snippets.map(({ label, text }): [string, string] => [label, text])]} />
          {sheet && (grid ? <PrintedGrid sheet={sheet} grid={grid} /> : <PrintedTable sheet={sheet} />)}
          {sheet && sheet.rows.length < sheet.total && (
            <p>
              Only the first {formatCount(sheet.rows.length)} of {formatCount(sheet.total)} rows are here. The
              table’s CSV has them all.
            </p>
          )}
          {notes.map((note) => (
            <p key={note}>{escapeInvisible(note)}</p>
          ))}
        </section>
      ))}
      {textPage.record && (
        <section>
          <h2>{RECORD_TITLE}</h2>
          <p className="printout-intro">{textPage.record.intro}</p>
          <Pairs
            pairs={textPage.record.documents.map((document) => [document.name, describeRecorded(document)])}
          />
        </section>
      )}
    </article>
  );
}
