import type { Answers } from './input.ts';

/** Asks for a file, which then opens as any other does. */
export interface FileForm {
  type: 'file';
}

/** Asks for text, and reads the document's answers from it. */
export interface TextForm {
  type: 'text';
  label: string;
  placeholder: string;
  /** The answers so far, as the box should show them. */
  text: string;
  /** Says what is still missing. */
  hint?: string;
  /** Text that is pasted anywhere on the page and matches this goes to the form. */
  takesPastes?: RegExp;
  read: (text: string) => Answers;
}

/** Asks which open document goes with this one. */
export interface PartnerForm {
  type: 'partner';
  label: string;
  /** The ids of the documents to choose from. */
  options: readonly string[];
  /** Whether the chosen document becomes this one's evidence, or this one becomes the chosen one's. */
  direction: 'takes' | 'serves';
  /** Offers to reject the present partner, in these words. */
  rejection?: string;
}

/** A way for the reader to supply evidence. */
export type Form = FileForm | TextForm | PartnerForm;
