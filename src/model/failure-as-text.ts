import stripAnsi from 'strip-ansi';
import { escapeInvisible, escapeLine } from '../lib/visible.ts';
import { formatDuration } from '../lib/words.ts';
import type { Attachment, Attempt, Step } from './failure.ts';
import type { Subject } from './report.ts';

// Writes one failure as plain text, for the clipboard and the terminal. Nothing is masked here, so give these functions
// a subject that was read for an export.

type Failure = Pick<Subject, 'name' | 'location' | 'reason' | 'message' | 'attempts'>;

const STEP_SIGNS = { passed: '✓', failed: '✗', skipped: '○' };

const toPlain = (text = ''): string => escapeInvisible(stripAnsi(text)).trimEnd();
const joinParts = (parts: readonly (string | false | undefined)[], separator = '\n\n'): string =>
  parts.filter(Boolean).join(separator);
const withTitle = (title: string, text: string): string => text && `${title}:\n${text}`;
const formatTime = (duration: number | undefined): string =>
  duration === undefined ? '' : ` (${formatDuration(duration)})`;

const formatStep = ({ title, depth, status, duration }: Step): string =>
  `${'  '.repeat(depth)}${STEP_SIGNS[status]} ${escapeLine(title)}${formatTime(duration)}`;

const formatAttachment = ({ name, path }: Attachment): string =>
  escapeLine(`${name}: ${path ?? 'inside the report'}`);

function formatAttempt(attempt: Attempt, index: number, all: readonly Attempt[]): string {
  const { status, duration, message, steps = [], output, attachments } = attempt;
  const isRepeat = Boolean(message) && message === all[index - 1]?.message;
  return joinParts([
    all.length > 1 && `Attempt ${index + 1} of ${all.length}: ${escapeLine(status)}${formatTime(duration)}`,
    isRepeat ? 'The same error as in the attempt before.' : toPlain(message),
    withTitle('Steps', steps.map(formatStep).join('\n')),
    withTitle('Output', toPlain(output)),
    withTitle('Attachments', attachments.map(formatAttachment).join('\n')),
  ]);
}

/** A failure's message, or each of its attempts with its message, steps, output and attachments. */
export function formatFailureDetails({ attempts = [], message, reason }: Omit<Failure, 'name'>): string {
  return joinParts(attempts.map(formatAttempt)) || toPlain(message || reason);
}

/**
 * One failure whole: its name, its place, its recent runs and its details.
 * @param recentRuns a trend with its words, such as `✓✓✗ newly failing`
 */
export function formatFailure(failure: Failure, recentRuns?: string): string {
  const { name, location } = failure;
  const head = [
    escapeLine(name),
    location && `at ${escapeLine(location.file)}${location.line ? `:${location.line}` : ''}`,
    recentRuns && `Recent runs, oldest first: ${recentRuns}`,
  ];
  return joinParts([joinParts(head, '\n'), formatFailureDetails(failure)]);
}
