import { useLater } from '../use-later.ts';
import { Offers } from './Offers.tsx';
import { useMemo } from 'react';
import { groupBy } from '../../lib/lists.ts';
import { formatCount } from '../../lib/words.ts';
import { routeKey } from '../../model/route.ts';
import type { Report, SectionInfo } from '../../worker/report.ts';
import { Text } from '../controls/Text.tsx';
import { Sections } from '../sections/Sections.tsx';
import { usePage, useSlice } from '../state/hooks.ts';
import { documentInPane, holdOf, viewOf } from '../state/state.ts';
import { MarksContext, toMarks } from './marks.ts';
import { Notices } from './Notices.tsx';
import './report.css';
import { ReportHeader } from './ReportHeader.tsx';

function SectionIndex({ sections }: { sections: SectionInfo[] }) {
  const { goToSection } = usePage();
  const current = useSlice((state) => viewOf(state).section);
  return (
    <nav className="report-index" aria-label="Sections">
      {sections.map(({ id, title, table }) => (
        <button key={id} type="button" aria-current={id === current} onClick={() => goToSection(id)}>
          <span>
            <Text>{title}</Text>
          </span>{' '}
          {table?.whenEmpty.isEstablished && <span>{formatCount(table.count)}</span>}
        </button>
      ))}
    </nav>
  );
}

/** The first tally sums the page up, and is listed under no id. Each other one stands with the table that it counts. */
function placeTallies(all: readonly SectionInfo[]) {
  const tallies = all.filter(({ tally }) => tally?.length);
  const sections = all.filter(({ tally }) => !tally);
  const homeOf = ({ tally = [] }: SectionInfo): string | undefined =>
    tally.find(({ rows }) => rows)?.rows?.section ?? sections[0]?.id;
  return {
    sections,
    tallies: groupBy(tallies, (tally) => (tally === tallies[0] ? undefined : homeOf(tally))),
  };
}

export function ReportPage({ report }: { report: Report }) {
  const { document } = report;
  const inPane = useSlice((state) => (state.isSourceOpen ? documentInPane(state) : undefined));
  const sharing = useSlice((state) => state.sharing);
  const later = useLater();
  const hold = useSlice(holdOf);
  const marks = useMemo(() => toMarks(document?.problems ?? []), [document]);
  const { sections, tallies } = useMemo(() => placeTallies(report.sections), [report]);
  return (
    <div className={`report-workbench ${inPane ? 'source-host' : ''}`}>
      <main key={routeKey(report.route)}>
        <MarksContext value={marks}>
          <div className={`report ${hold ? 'is-stale' : ''} ${sections.length > 1 ? 'has-index' : ''}`}>
            <div className="report-top stack">
              <ReportHeader report={report} tally={tallies.get(undefined)?.[0]} hold={hold} />
              <Offers report={report} />
              {document && <Notices document={document} />}
              {report.route.page === 'overview' && later && <later.Finder report={report} />}
            </div>
            {sections.length > 1 && <SectionIndex sections={sections} />}
            <Sections report={report} sections={sections} tallies={tallies} />
          </div>
        </MarksContext>
      </main>
      {inPane && inPane.source !== 'none' && later && <later.SourcePane document={inPane} />}
      {sharing && later && <later.ShareDialog report={report} way={sharing} />}
    </div>
  );
}
