import { useState, type ReactNode } from 'react';
import { capitalise, plural } from '../../lib/words.ts';
import { VERDICT_TONES } from '../../model/tones.ts';
import type { DocumentInfo, PageInfo, SectionInfo } from '../../worker/page-info.ts';
import { focusIfLost } from '../controls/focus.ts';
import { Text, Sentence } from '../controls/Text.tsx';
import { Meter, Notice, ToneIcon } from '../controls/Tone.tsx';
import { Tally } from '../sections/Tally.tsx';
import { useApp, useSelector } from '../state/hooks.ts';
import { findStaleCause, isStale, getView } from '../state/state.ts';
import { Actions } from './Actions.tsx';
import { Failures } from './Failures.tsx';
import './header.css';
import { KindMenu } from './KindMenu.tsx';
import { PassedOverFiles } from './PassedOverFiles.tsx';
import { Problems } from '../problems/Problems.tsx';
import { StaleNotice } from '../notices/StaleNotice.tsx';
import { CheckList } from '../problems/CheckList.tsx';
import { LinkButton } from '../controls/Button.tsx';
import { LayoutOffers } from './RunsMenu.tsx';

function MaskedFields({ count, revealed }: { count: number; revealed: boolean }) {
  const { setRevealed } = useApp();
  return (
    <p className="header-facts cluster quiet small" title="Private fields are left out of links and exports.">
      <span>
        {plural(count, 'private field')} {revealed ? 'showing' : 'masked'}
      </span>{' '}
      <LinkButton onClick={() => void setRevealed(!revealed)}>{revealed ? 'Mask' : 'Reveal'}</LinkButton>
    </p>
  );
}

/** @param facts the details under the verdict. A stale report has none, and its card says that it is not checked. */
function VerdictCard({
  document: { verdict, problems },
  facts,
}: {
  document: DocumentInfo;
  facts: ReactNode;
}) {
  const tone = facts ? VERDICT_TONES[verdict] : 'neutral';
  return (
    <div
      className={`header-answer is-verdict stack card ${facts && problems.length > 0 ? 'has-problems' : ''}`}
      data-tone={tone}
    >
      <h2 className="header-summary row" aria-live="polite">
        {tone !== 'neutral' && <ToneIcon tone={tone} />}
        {facts ? capitalise(verdict) : 'Not checked'}
      </h2>
      {facts || <p className="header-facts cluster quiet small">Before the edit it was {verdict}.</p>}
    </div>
  );
}

/** The top of a page: its title, its buttons, what failed, its first tally, and whether the document is valid. */
export function PageHeader({ page, tally }: { page: PageInfo; tally: SectionInfo | undefined }) {
  const staleCause = useSelector(findStaleCause);
  const { label, summary, document, revealed } = page;
  const { title, caveats = [], meter } = summary;
  const givenTitle = useSelector((state) => getView(state).title?.trim());
  // A stale result must not show as a success.
  const mark = staleCause ? 'neutral' : summary.mark;
  const isCurrent = !useSelector(isStale);
  // The runs of one job share a title, so the file name is shown too.
  const isAmongOthers = useSelector((state) => state.listing.count > 1);
  const [areChecksOpen, setChecksOpen] = useState(false);
  const facts = document && !staleCause && (
    <>
      <p className="header-facts cluster quiet small">
        {document.kind && <span>{document.checksSummary}</span>}{' '}
        <LinkButton aria-expanded={areChecksOpen} onClick={() => setChecksOpen(!areChecksOpen)}>
          {areChecksOpen ? 'Hide' : 'Show'} all checks
        </LinkButton>
      </p>
      {document.maskedFields > 0 && <MaskedFields count={document.maskedFields} revealed={revealed} />}
      <Problems document={document} />
    </>
  );

  return (
    <header
      className="header stack"
      data-kind={document && (document.kind ?? '')}
      data-variant={document?.variant}
      data-verdict={isCurrent ? document?.verdict : undefined}
      data-outcome={isCurrent ? summary.outcome : undefined}
    >
      <div className="header-title cluster">
        <div>
          <h1 ref={focusIfLost} tabIndex={-1}>
            <Text>{givenTitle || title}</Text>
          </h1>{' '}
          <p className="quiet small">
            <Text>{givenTitle ? `${label}: ${title}` : label}</Text>
          </p>{' '}
          {document && <KindMenu document={document} />}{' '}
          {document && isAmongOthers && document.name !== title && (
            <p className="header-name quiet small">
              <Text>{document.name}</Text>
            </p>
          )}
        </div>
        <Actions page={page} />
      </div>
      {staleCause && <StaleNotice staleCause={staleCause} page={page} />}
      <div className="header-answers">
        <div className="header-answer stack card" data-tone={mark}>
          <h2 className="header-summary row">
            <ToneIcon tone={mark} />
            <span>
              <Sentence>{summary.summary}</Sentence>
            </span>
            {meter && <Meter fraction={meter.value / meter.max} tone="info" />}
          </h2>
          {summary.doubts?.map(({ id, message }) => (
            <div key={message} className="header-doubt" data-doubt={id}>
              <Notice tone="warn">
                <b>Doubt:</b> <Text>{message}</Text>
              </Notice>
            </div>
          ))}
          {summary.doubts?.some(({ id }) => id === 'layout') && <LayoutOffers />}
          <Failures page={page} />
          {caveats.length > 0 && (
            <p className="header-caveats quiet">
              <Sentence>{caveats.join(' ')}</Sentence>
            </p>
          )}
          {tally && <Tally section={tally} />}
          <PassedOverFiles />
          {!document?.kind && facts}
        </div>
        {document?.kind && <VerdictCard document={document} facts={facts} />}
      </div>
      {document && !staleCause && areChecksOpen && <CheckList checks={document.checks} />}
    </header>
  );
}
