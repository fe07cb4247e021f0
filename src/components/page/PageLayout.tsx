import { useMemo } from 'react';
import { groupBy } from '../../lib/lists.ts';
import { formatCount } from '../../lib/words.ts';
import { isSameRoute, OVERVIEW, routeKey } from '../../model/route.ts';
import type { PageInfo, SectionInfo } from '../../worker/page-info.ts';
import { Text } from '../controls/Text.tsx';
import { Notice } from '../controls/Tone.tsx';
import { Sections } from '../sections/Sections.tsx';
import { useApp, useSelector } from '../state/hooks.ts';
import { getDocumentInPane, findStaleCause, getView } from '../state/state.ts';
import { ShareDialog } from '../share/ShareDialog.tsx';
import { DiskChangesNotice } from '../notices/DiskChangesNotice.tsx';
import { FileRecord } from './FileRecord.tsx';
import { KnownFailuresNotice } from '../notices/KnownFailuresNotice.tsx';
import { DocumentNotices } from '../notices/DocumentNotices.tsx';
import { OfferNotices } from '../notices/OfferNotices.tsx';
import { ProblemsContext, indexProblems } from '../problems/problem-highlights.ts';
import './report.css';
import { PageHeader } from '../header/PageHeader.tsx';
import { DocumentSearch } from '../search/DocumentSearch.tsx';
import { SourcePane } from '../source/SourcePane.tsx';

function SectionIndex({ sections }: { sections: SectionInfo[] }) {
  const { goToSection, changeTable } = useApp();
  const current = useSelector((state) => getView(state).section);
  const show = (id: string, table: SectionInfo['table']): void => {
    // A table whose rows are all folded away has nothing to show until they are listed.
    if (table?.size && table.first.foldable === table.size) changeTable(id, { unfolded: true });
    goToSection(id);
  };
  return (
    <nav className="report-index" aria-label="Sections">
      {sections.map(({ id, title, table }) => (
        <button key={id} type="button" aria-current={id === current} onClick={() => show(id, table)}>
          <span>
            <Text>{title}</Text>
          </span>{' '}
          {table?.whenEmpty.isEstablished && <span>{formatCount(table.count)}</span>}
        </button>
      ))}
    </nav>
  );
}

/** Groups tallies by the id of the section whose rows they count. The first goes in the header, under the key `undefined`. */
function assignTallies(all: readonly SectionInfo[]) {
  const tallies = all.filter(({ tally }) => tally?.length);
  const sections = all.filter(({ tally }) => !tally);
  const findCountedSection = ({ tally = [] }: SectionInfo): string | undefined =>
    tally.find(({ rows }) => rows)?.rows?.section ?? sections[0]?.id;
  return {
    sections,
    tallies: groupBy(tallies, (tally) => (tally === tallies[0] ? undefined : findCountedSection(tally))),
  };
}

/** Lays out any page: header, notices, sections, and the source pane or Share dialog if one is open. */
export function PageLayout({ page }: { page: PageInfo }) {
  const { document } = page;
  const { isStandalone } = useApp();
  const inPane = useSelector((state) => (state.isSourceOpen ? getDocumentInPane(state) : undefined));
  const sharing = useSelector((state) => state.sharing);
  const staleCause = useSelector(findStaleCause);
  const problems = useMemo(() => indexProblems(document?.problems ?? []), [document]);
  const { sections, tallies } = useMemo(() => assignTallies(page.sections), [page]);
  return (
    <div className={`report-workbench ${inPane ? 'source-host' : ''}`}>
      <main key={routeKey(page.route)}>
        <ProblemsContext value={problems}>
          <div className={`report ${staleCause ? 'is-stale' : ''} ${sections.length > 1 ? 'has-index' : ''}`}>
            <div className="report-top stack">
              <DiskChangesNotice />
              <PageHeader page={page} tally={tallies.get(undefined)?.[0]} />
              {page.privacyWarnings.map((warning) => (
                <Notice key={warning} tone="warn">
                  {warning}
                </Notice>
              ))}
              {page.knownFiles.map((file) => (
                <KnownFailuresNotice key={file.id} file={file} />
              ))}
              <OfferNotices page={page} />
              {document && <DocumentNotices document={document} />}
              {isSameRoute(page.route, OVERVIEW) && <DocumentSearch page={page} />}
            </div>
            {sections.length > 1 && <SectionIndex sections={sections} />}
            <Sections page={page} sections={sections} tallies={tallies} />
            {isStandalone && <FileRecord page={page} />}
          </div>
        </ProblemsContext>
      </main>
      {inPane && inPane.source !== 'none' && <SourcePane document={inPane} />}
      {sharing && <ShareDialog page={page} purpose={sharing} />}
    </div>
  );
}
