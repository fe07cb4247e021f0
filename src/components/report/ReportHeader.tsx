import { useState } from 'react';
import { capitalise } from '../../lib/words.ts';
import { VERDICT_TONES } from '../../model/tones.ts';
import type { DocumentInfo, Report } from '../../worker/report.ts';
import { focusIfLost } from '../controls/focus.ts';
import { Text, TextWithFlags } from '../controls/Text.tsx';
import { Meter, ToneIcon } from '../controls/Tone.tsx';
import { useSlice } from '../state/hooks.ts';
import type { Hold } from '../state/input-text.ts';
import { isStale } from '../state/state.ts';
import { Actions } from './Actions.tsx';
import { CheckList } from './CheckList.tsx';
import './header.css';
import { StaleNotice } from './StaleNotice.tsx';

interface VerdictProps {
  document: DocumentInfo;
  areChecksOpen: boolean;
  onToggleChecks: () => void;
}

function VerdictAnswer({
  document: { verdict, checksSummary },
  areChecksOpen,
  onToggleChecks,
}: VerdictProps) {
  return (
    <div className="header-answer card" data-tone={VERDICT_TONES[verdict]}>
      <h2 className="header-eyebrow">Does it hold together?</h2>
      <ToneIcon tone={VERDICT_TONES[verdict]} />
      <strong aria-live="polite">{capitalise(verdict)}</strong>
      <p className="quiet">{checksSummary}</p>
      <button type="button" className="button-link" aria-expanded={areChecksOpen} onClick={onToggleChecks}>
        {areChecksOpen ? 'Hide' : 'Show'} all checks
      </button>
    </div>
  );
}

function StaleAnswer({ verdict }: Pick<DocumentInfo, 'verdict'>) {
  return (
    <div className="header-answer card" data-tone="neutral">
      <h2 className="header-eyebrow">Does it hold together?</h2>
      <ToneIcon tone="neutral" />
      <strong>Not known</strong>
      <p className="quiet">Before the edit it was {verdict}.</p>
    </div>
  );
}

export function ReportHeader({ report, hold }: { report: Report; hold: Hold | undefined }) {
  const { label, headline, document, route } = report;
  const { title, summary, caveats = [], meter } = headline;
  // Nothing may look good on the strength of a text that has since changed.
  const tone = hold ? 'neutral' : headline.tone;
  const isCurrent = !useSlice(isStale);
  const [areChecksOpen, setChecksOpen] = useState(false);

  return (
    <header
      className="stack"
      data-kind={document && (document.kind ?? '')}
      data-variant={document?.variant}
      data-verdict={isCurrent ? document?.verdict : undefined}
    >
      <div className="header-title">
        <div>
          <p className="header-eyebrow">
            <Text>{label}</Text>
          </p>
          <h1 ref={focusIfLost} tabIndex={-1}>
            <Text>{title}</Text>
          </h1>
        </div>
        <Actions report={report} />
      </div>
      {hold && <StaleNotice hold={hold} report={report} />}
      <div className="header-answers">
        <div className="header-answer card" data-tone={tone}>
          <h2 className="header-eyebrow">
            {
              { document: 'What it says', overview: 'Do they hold together?', comparison: 'What changed' }[
                route.page
              ]
            }
          </h2>
          <ToneIcon tone={tone} />
          <strong>
            <Text>{summary}</Text>
          </strong>
          {meter && <Meter fraction={meter.value / meter.max} tone={tone} />}
          {caveats.map((caveat, index) => (
            <p key={index} className="quiet">
              <TextWithFlags>{caveat}</TextWithFlags>
            </p>
          ))}
        </div>
        {document && hold && <StaleAnswer verdict={document.verdict} />}
        {document && !hold && (
          <VerdictAnswer
            document={document}
            areChecksOpen={areChecksOpen}
            onToggleChecks={() => setChecksOpen(!areChecksOpen)}
          />
        )}
      </div>
      {document && !hold && areChecksOpen && <CheckList checks={document.checks} />}
    </header>
  );
}
