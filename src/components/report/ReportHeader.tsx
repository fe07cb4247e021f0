import { useState } from 'react';
import { VERDICT_TONES } from '../../model/tones.ts';
import { capitalise } from '../../lib/words.ts';
import type { DocumentInfo, Report } from '../../worker/report.ts';
import { focusIfLost } from '../controls/focus.ts';
import { Text, TextWithFlags } from '../controls/Text.tsx';
import { Meter, ToneIcon } from '../controls/Tone.tsx';
import { Actions } from './Actions.tsx';
import { CheckList } from './CheckList.tsx';
import './header.css';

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
    <div className="answer card" data-tone={VERDICT_TONES[verdict]}>
      <h2 className="eyebrow">Does it hold together?</h2>
      <ToneIcon tone={VERDICT_TONES[verdict]} />
      <strong aria-live="polite">{capitalise(verdict)}</strong>
      <p className="quiet">{checksSummary}</p>
      <button type="button" className="link-button" aria-expanded={areChecksOpen} onClick={onToggleChecks}>
        {areChecksOpen ? 'Hide' : 'Show'} all checks
      </button>
    </div>
  );
}

export function ReportHeader({ report }: { report: Report }) {
  const { label, headline, document, route } = report;
  const { title, summary, tone, caveats = [], meter } = headline;
  const [areChecksOpen, setChecksOpen] = useState(false);

  return (
    <header
      className="stack"
      data-kind={document && (document.kind ?? '')}
      data-variant={document?.variant}
      data-verdict={document?.verdict}
    >
      <div className="report-title">
        <div>
          <p className="eyebrow">
            <Text>{label}</Text>
          </p>
          <h1 ref={focusIfLost} tabIndex={-1}>
            <Text>{title}</Text>
          </h1>
        </div>
        <Actions report={report} />
      </div>
      <div className="answers">
        <div className="answer card" data-tone={tone}>
          <h2 className="eyebrow">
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
        {document && (
          <VerdictAnswer
            document={document}
            areChecksOpen={areChecksOpen}
            onToggleChecks={() => setChecksOpen(!areChecksOpen)}
          />
        )}
      </div>
      {document && areChecksOpen && <CheckList checks={document.checks} />}
    </header>
  );
}
