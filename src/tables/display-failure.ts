import { truncateWithCount } from '../lib/words.ts';
import type { Attempt } from '../model/failure.ts';

/** A failure's attempts, cut to a size that cannot stall the page. "Copy as text" has them whole. */
export interface DisplayFailure {
  attempts: Attempt[];
  isCut: boolean;
}

const MAX_ATTEMPTS = 30;
/** Of one attempt's steps, and of its attachments. */
const MAX_ITEMS = 500;

export function toDisplayFailure(all: readonly Attempt[], maxLength: number): DisplayFailure {
  const attempts = all
    .slice(0, MAX_ATTEMPTS)
    .map(({ message = '', output = '', steps = [], attachments, ...rest }) => ({
      ...rest,
      message: truncateWithCount(message, maxLength),
      output: truncateWithCount(output, maxLength),
      steps: steps.slice(0, MAX_ITEMS),
      attachments: attachments.slice(0, MAX_ITEMS),
    }));
  const hasTooMany = ({ steps = [], attachments }: Attempt): boolean =>
    Math.max(steps.length, attachments.length) > MAX_ITEMS;
  return { attempts, isCut: all.length > MAX_ATTEMPTS || all.some(hasTooMany) };
}
