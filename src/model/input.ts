import type { FileData } from '../lib/bytes.ts';
import { groupBy } from '../lib/lists.ts';

/** What the reader typed into a kind's form, by name. A link carries each as a parameter of that name. */
export type Answers = Readonly<Record<string, string>>;

/** What the reader has decided about one document. */
export interface Choices {
  /** The kind to inspect it as, if none is detected. */
  kind?: string;
  answers?: Answers;
  /** The id of the document that the reader chose as its evidence, or to define its kind. */
  partner?: string;
  /** The ids of the documents that were its evidence before an edit, or that came in one link with it. */
  formerPartners?: readonly string[];
  /** Whether the kind that it defines is that of every document without one. */
  appliesToAll?: boolean;
  isClosed?: boolean;
  /** Whether the series that it is a run of was given with its newest run first. */
  reversesSeries?: boolean;
}

/** How a text differs from what its producer wrote. */
export interface Provenance {
  /** The ids of the fields that were taken out before it was shared. */
  removed?: readonly string[];
  isRepaired?: boolean;
}

/** One document of an earlier text. Its fingerprint is a hash of that text, white space aside. */
export interface EarlierDocument {
  id: string;
  fingerprint: number;
}

/** The documents that an input held before its last edit, from which the present ones take their ids. */
export interface Lineage {
  present: readonly EarlierDocument[];
  /** Documents that an edit deleted, and that Undo may bring back. */
  deleted: readonly EarlierDocument[];
}

/** A file, a paste or the data of a link. It holds one document or several. */
export interface Input {
  /** An id has no colon, since the ids of its documents are made from it. */
  id: string;
  /** The path as it was given, which may name folders that no export should. */
  path: string;
  content: FileData;
  provenance?: Provenance;
  /** The choices by document id. */
  choices?: Readonly<Record<string, Choices>>;
  lineage?: Lineage;
  /** Why a folder or zip was turned away whole. It then has no content. */
  refusal?: { rule: 'json/limit' | 'json/syntax'; message: string };
}

export interface VersionedInput extends Input {
  /** The revision changes whenever the content does. */
  revision: number;
}

/** Choices to add to those of some documents. */
export type NewChoices = readonly (readonly [documentId: string, Choices])[];

/** An input's new text, with what its documents and the others must remember of the old one. */
export interface Edit {
  input: VersionedInput;
  lineage: Lineage;
  choices: NewChoices;
}

/** An input that is about to be opened. */
export interface NewInput extends Pick<Input, 'path' | 'content' | 'provenance' | 'refusal'> {
  /** The choices for its first document. */
  choices?: Choices;
  /** How many places after it, among the inputs that it came with, each piece of its evidence stands. */
  partners?: readonly number[];
  isTyped?: boolean;
}

/** Gives inputs their ids, which count on from `firstId`. */
export function withIds(inputs: readonly NewInput[], firstId: number): Input[] {
  return inputs.map(({ path, content, provenance, refusal, choices, partners }, index) => {
    const id = String(firstId + index);
    const formerPartners = partners?.flatMap((distance) =>
      inputs[index + distance] ? documentId(String(firstId + index + distance), 0) : [],
    );
    return {
      id,
      path,
      content,
      provenance,
      refusal,
      choices: { [documentId(id, 0)]: { ...choices, formerPartners } },
    };
  });
}

/** Serial numbers count an input's documents from 0 as they first appear, and are never used again. */
export function documentId(inputId: string, serial: number): string {
  return `${inputId}:${serial}`;
}

export function inputIdOf(id: string): string {
  return id.slice(0, id.indexOf(':'));
}

export function withChoices(inputs: readonly VersionedInput[], byDocument: NewChoices): VersionedInput[] {
  const byInput = groupBy(byDocument, ([id]) => inputIdOf(id));
  return inputs.map((input) => {
    const changes = byInput
      .get(input.id)
      ?.map(([id, choices]) => [id, { ...input.choices?.[id], ...choices }] as const);
    return changes ? { ...input, choices: { ...input.choices, ...Object.fromEntries(changes) } } : input;
  });
}

export function withEdit(
  inputs: readonly VersionedInput[],
  { input, lineage, choices }: Edit,
): VersionedInput[] {
  const edited = inputs.map((open) => (open.id === input.id ? { ...input, lineage } : open));
  return withChoices(edited, choices);
}
