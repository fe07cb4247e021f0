import type { NewInput } from './input.ts';

/** An input as the command lists it for the page. */
export interface ServedInput extends Omit<NewInput, 'content'> {
  /** The number under which the input's bytes are served. A file gets a new number when it changes. */
  number: number;
}
