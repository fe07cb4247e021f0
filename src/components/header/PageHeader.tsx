import { useState } from 'react';
import { capitalise, plural } from '../../lib/words.ts';
import { VERDICT_TONES } from '../../model/tones.ts';
import type { DocumentInfo, PageInfo, SectionInfo } from '../../worker/page-info.ts';
import { focusIfLost } from '../controls/focus.ts';
import { Text, TextWithFlags } from '../controls/Text.tsx';
import { Meter, Notice, ToneIcon } from '../controls/Tone.tsx';
import { Tally } from '../sections/Tally.tsx';
import { useApp, useSelector } from '../state/hooks.ts';
import type { StaleCause } from '../state/input-text.ts';
import { isStale, getView } from '../state/state.ts';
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

interface VerdictProps {
  document: DocumentInfo;
  revealed: boolean;
  areChecksOpen: boolean;
  onToggleChecks: () => void;
}

/** The details under a verdict: checks, masked fields and problems. */
function DocumentFacts({ document, revealed, areChecksOpen, onToggleChecks }: VerdictProps) {
  const { setRevealed } = useApp();
  const { kind, checksSummary, maskedFields } = document;
  return (
    <>
      <p className="header-facts quiet">
        {kind && <span>{checksSummary}</span>}{' '}
        <LinkButton aria-expanded={areChecksOpen} onClick={onToggleChecks}>
          {areChecksOpen ? 'Hide' : 'Show'} all checks
        </LinkButton>
      </p>
      {maskedFields > 0 && (
        <p className="header-facts quiet" title="Private fields are left out of links and exports.">
          <span>
            {plural(maskedFields, 'private field')} {revealed ? 'showing' : 'masked'}
          </span>{' '}
          <LinkButton onClick={() => void setRevealed(!revealed)}>{revealed ? 'Mask' : 'Reveal'}</LinkButton>
        </p>
      )}
      <Problems document={document} />
    </>
  );
}

function VerdictCard({ hasStaleCause, ...facts }: VerdictProps & { hasStaleCause: boolean }) {
  const { verdict, problems } = facts.document;
  const tone = hasStaleCause ? 'neutral' : VERDICT_TONES[verdict];
  return (
    <div
      className={`header-answer is-verdict card ${problems.length > 0 && !hasStaleCause ? 'has-problems' : ''}`}
      data-tone={tone}
    >
      <h2 className="header-summary" aria-live="polite">
        {tone !== 'neutral' && <ToneIcon tone={tone} />}
        {hasStaleCause ? 'Not checked' : capitalise(verdict)}
      </h2>
      {hasStaleCause ? (
        <p className="header-facts quiet">Before the edit it was {verdict}.</p>
      ) : (
        <DocumentFacts {...facts} />
      )}
    </div>
  );
}

interface HeaderProps {
  page: PageInfo;
  /** The tally that is shown in the header. */
  tally: SectionInfo | undefined;
  staleCause: StaleCause | undefined;
}

/** The top of a page: its title, its buttons, what failed, and whether the document is valid. */
export function PageHeader({ page, tally, staleCause }: HeaderProps) {
  const { label, summary, document, revealed } = page;
  const { title, caveats = [], meter } = summary;
  const givenTitle = useSelector((state) => getView(state).title?.trim());
  // A stale result must not show as a success.
  const mark = staleCause ? 'neutral' : summary.mark;
  const isCurrent = !useSelector(isStale);
  // The runs of one job share a title, so the file name is shown too.
  const isAmongOthers = useSelector((state) => state.listing.count > 1);
  const [areChecksOpen, setChecksOpen] = useState(false);
  const facts = document && {
    document,
    revealed,
    areChecksOpen,
    onToggleChecks: () => setChecksOpen(!areChecksOpen),
  };

  return (
    <header
      className="header stack"
      data-kind={document && (document.kind ?? '')}
      data-variant={document?.variant}
      data-verdict={isCurrent ? document?.verdict : undefined}
      data-outcome={isCurrent ? summary.outcome : undefined}
    >
      <div className="header-title">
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
        <div className="header-answer card" data-tone={mark}>
          <h2 className="header-summary">
            <ToneIcon tone={mark} />
            <span>
              <Text>{summary.summary}</Text>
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
              <TextWithFlags>{caveats.join(' ')}</TextWithFlags>
            </p>
          )}
          {tally && <Tally section={tally} />}
          <PassedOverFiles />
          {facts && !facts.document.kind && !staleCause && <DocumentFacts {...facts} />}
        </div>
        {facts?.document.kind && <VerdictCard {...facts} hasStaleCause={staleCause !== undefined} />}
      </div>
      {document && !staleCause && areChecksOpen && <CheckList checks={document.checks} />}
    </header>
  );
}
