import { useMemo } from 'react';
import { formatCount } from '../../lib/words.ts';
import { routeKey } from '../../model/route.ts';
import type { Report, SectionInfo } from '../../worker/report.ts';
import { Text } from '../controls/Text.tsx';
import { Sections } from '../sections/Sections.tsx';
import { Tallies } from '../sections/Tallies.tsx';
import { ShareDialog } from '../share/ShareDialog.tsx';
import { SourcePane } from '../source/SourcePane.tsx';
import { usePage, useSlice } from '../state/hooks.ts';
import { holdOf, viewOf } from '../state/state.ts';
import { MarksContext, toMarks } from './marks.ts';
import { Notices } from './Notices.tsx';
import { Problems } from './Problems.tsx';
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
          {table?.whenEmpty.isEstablished && <span>{formatCount(table.size)}</span>}
        </button>
      ))}
    </nav>
  );
}

export function ReportPage({ report }: { report: Report }) {
  const { document } = report;
  const isSourceOpen = useSlice((state) => state.isSourceOpen);
  const isSharing = useSlice((state) => state.isSharing);
  const hold = useSlice(holdOf);
  const marks = useMemo(() => toMarks(document?.problems ?? []), [document]);
  const sections = useMemo(() => report.sections.filter(({ tally }) => !tally), [report]);
  return (
    <div className="report-workbench">
      <main key={routeKey(report.route)}>
        <MarksContext value={marks}>
          <div className={`report ${hold ? 'is-stale' : ''}`}>
            <div className="report-top stack">
              <ReportHeader report={report} hold={hold} />
              {document && <Notices document={document} revealed={report.revealed} />}
              <Tallies sections={report.sections.filter(({ tally }) => tally)} />
              {document && !hold && <Problems document={document} />}
            </div>
            {sections.length > 0 && <SectionIndex sections={sections} />}
            <Sections report={report} sections={sections} />
          </div>
        </MarksContext>
      </main>
      {isSourceOpen && document && document.source !== 'none' && (
        <SourcePane key={document.inputId} document={document} />
      )}
      {isSharing && <ShareDialog report={report} />}
    </div>
  );
}
