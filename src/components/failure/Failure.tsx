import { type ReactNode, use, useState } from 'react';
import { formatDuration } from '../../lib/words.ts';
import type { Attempt, Step } from '../../model/failure.ts';
import type { Tone } from '../../model/section.ts';
import type { DisplayFailure } from '../../tables/display-failure.ts';
import { Attachments } from '../attachments/Attachments.tsx';
import { CopyButton } from '../controls/Button.tsx';
import { SearchContext, SearchedText, Text } from '../controls/Text.tsx';
import { ToneIcon } from '../controls/Tone.tsx';
import { useApp } from '../state/hooks.ts';
import './failure.css';
import { TerminalText } from './TerminalText.tsx';

// This file is loaded on first use, by `lazy.tsx`.
export { TerminalText };

const getTone = (status: string): Tone =>
  status === 'passed' ? 'good' : status === 'skipped' ? 'neutral' : 'bad';

const Duration = ({ duration }: { duration: number | undefined }) =>
  duration !== undefined && <span className="failure-duration">{formatDuration(duration)}</span>;

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div>
      <b className="failure-title">{title}</b>
      {children}
    </div>
  );
}

function Steps({ steps }: { steps: readonly Step[] }) {
  return (
    <ul className="failure-steps">
      {steps.map(({ title, depth, status, duration }, index) => (
        <li key={index} className={`is-${status}`} style={{ marginLeft: `${Math.min(depth, 6) * 16}px` }}>
          <ToneIcon tone={getTone(status)} />
          <span>
            <SearchedText>{title}</SearchedText>
            <span className="visually-hidden">, {status}</span>
          </span>
          <Duration duration={duration} />
        </li>
      ))}
    </ul>
  );
}

function AttemptDetails({ status, message, steps = [], output, attachments }: Attempt) {
  const error = (
    <>
      {message && <TerminalText text={message} />}
      {!message && (
        <p className="quiet">
          {status === 'passed' ? 'This attempt passed.' : 'The report has no error for this attempt.'}
        </p>
      )}
      {steps.length > 0 && (
        <Part title="Steps">
          <Steps steps={steps} />
        </Part>
      )}
    </>
  );
  return (
    <>
      {attachments.length > 0 ? <Attachments attachments={attachments}>{error}</Attachments> : error}
      {output && (
        <Part title="Output">
          <TerminalText text={output} />
        </Part>
      )}
    </>
  );
}

/** The attempt in which a search finds something, or else the last that has an error. */
function findFirstShown(attempts: readonly Attempt[], search: RegExp | undefined): number {
  const findLast = (test: (attempt: Attempt) => unknown) => attempts.findLastIndex(test);
  const candidates = [
    findLast(({ message = '' }) => search?.test(message)),
    findLast(({ output = '' }) => search?.test(output)),
    findLast(({ message }) => message),
  ];
  return candidates.find((index) => index >= 0) ?? 0;
}

export interface FailureProps extends DisplayFailure {
  /** The pointer of the subject that failed. */
  pointer: string | undefined;
}

/** A failure in an open row: one attempt at a time, with its error, steps, output and attachments. */
export function Failure({ attempts, isCut, pointer }: FailureProps) {
  const { copyOfFailure } = useApp();
  const search = use(SearchContext);
  const [chosen, setChosen] = useState<number>();
  const shown = chosen !== undefined && chosen < attempts.length ? chosen : findFirstShown(attempts, search);
  const attempt = attempts[shown];
  return (
    <div className="failure">
      <div className="failure-bar">
        {attempts.length > 1 ? (
          <div role="group" aria-label="Attempts" className="failure-attempts">
            {attempts.map(({ status, duration }, index) => (
              <button
                key={index}
                type="button"
                aria-pressed={index === shown}
                onClick={() => setChosen(index)}
              >
                <ToneIcon tone={getTone(status)} />
                <b>Attempt {index + 1}</b>{' '}
                <span>
                  <Text>{status}</Text>
                </span>{' '}
                <Duration duration={duration} />
              </button>
            ))}
          </div>
        ) : (
          attempt?.message && <b className="failure-title">Failure</b>
        )}
        {pointer !== undefined && <CopyButton text={() => copyOfFailure(pointer)}>Copy as text</CopyButton>}
      </div>
      {attempt && <AttemptDetails key={shown} {...attempt} />}
      {isCut && <p className="quiet">This is too long to show whole. “Copy as text” has all of it.</p>}
    </div>
  );
}
