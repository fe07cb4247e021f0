import type { Answers } from './input.ts';

/** Asks for a file, which then opens like any other file. */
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
  /** Text that matches this pattern goes to the form, wherever on the page it is pasted. */
  takesPastes?: RegExp;
  read: (text: string) => Answers;
}

/** Asks which open document goes with this one. */
export interface PartnerForm {
  type: 'partner';
  label: string;
  /** The ids of the documents to choose from. */
  options: readonly string[];
  /** With `takes`, the chosen document becomes evidence for this document. With `serves`, it is the reverse. */
  direction: 'takes' | 'serves';
  /** The label of the choice that rejects the present partner, if that is offered. */
  rejection?: string;
}

/** A way for the user to supply evidence. */
export type Form = FileForm | TextForm | PartnerForm;
