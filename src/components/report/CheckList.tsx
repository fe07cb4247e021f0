import { SEVERITY_TONES } from '../../model/tones.ts';
import type { DocumentInfo } from '../../worker/report.ts';
import { Text } from '../controls/Text.tsx';
import { Badge } from '../controls/Tone.tsx';

const OUTCOME_ORDER = ['crashed', 'failed', 'skipped', 'passed'];

export function CheckList({ checks }: Pick<DocumentInfo, 'checks'>) {
  const sorted = checks.toSorted(
    (a, b) => OUTCOME_ORDER.indexOf(a.outcome) - OUTCOME_ORDER.indexOf(b.outcome),
  );
  return (
    <section className="findings card" aria-labelledby="checks">
      <h2 id="checks">All checks</h2>
      <ul>
        {sorted.map(({ id, outcome, severity, description, reason }) => (
          <li key={id}>
            <span className="outcome">
              <Badge
                word={outcome}
                tone={
                  (
                    {
                      passed: 'good',
                      skipped: 'neutral',
                      crashed: 'bad',
                      failed: SEVERITY_TONES[severity],
                    } as const
                  )[outcome]
                }
              />
            </span>
            <p className="statement">
              {description
                .split('`')
                .map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}
              {reason && (
                <span className="quiet">
                  {' '}
                  <Text>{reason}</Text>
                </span>
              )}
            </p>
            <code className="rule-id">{id}</code>
          </li>
        ))}
      </ul>
    </section>
  );
}
