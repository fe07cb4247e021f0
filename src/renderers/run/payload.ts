import type { Loose } from '../../lib/json.ts';
import type { Outcome } from '../../model/outcome.ts';
import type { Subject } from '../../model/report.ts';
import type { Headline, Section } from '../../model/section.ts';

export interface RunFacts {
  /** The payload's pointer. */
  at: string;
  isComplete: boolean;
  isInterrupted: boolean;
  notEvaluated: number;
}

export interface PayloadRenderer<Payload> {
  /** For exports that have no title of their own. */
  title: string;
  /** What `not_evaluated` counts. */
  unit: string;
  headline(payload: Loose<Payload>, run: RunFacts): Omit<Headline, 'title'>;
  subjects(payload: Loose<Payload>, run: RunFacts): Iterable<Subject>;
  outcome(payload: Loose<Payload>, run: RunFacts): Exclude<Outcome, 'failure'>;
  sections(payload: Loose<Payload>, run: RunFacts): Section[];
}
