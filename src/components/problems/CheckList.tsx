import { SEVERITY_TONES } from '../../model/tones.ts';
import type { DocumentInfo } from '../../worker/page-info.ts';
import { Text } from '../controls/Text.tsx';
import { Badge } from '../controls/Tone.tsx';

const STATUS_ORDER = ['crashed', 'failed', 'skipped', 'passed'];
const TONES = { passed: 'good', skipped: 'neutral', crashed: 'bad' } as const;

/** Every rule of the kind, and its result on this document. */
export function CheckList({ checks }: Pick<DocumentInfo, 'checks'>) {
  const sorted = checks.toSorted((a, b) => STATUS_ORDER.indexOf(a.status) - STATUS_ORDER.indexOf(b.status));
  return (
    <section className="problems card" aria-labelledby="checks">
      <h2 id="checks">All checks</h2>
      <ul>
        {sorted.map(({ id, status, severity, description, reason }) => (
          <li key={id}>
            <span className="problems-status">
              <Badge word={status} tone={status === 'failed' ? SEVERITY_TONES[severity] : TONES[status]} />
            </span>
            <p className="problems-statement">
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
            <code className="problems-rule">{id}</code>
          </li>
        ))}
      </ul>
    </section>
  );
}
