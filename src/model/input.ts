import type { FileData } from '../lib/bytes.ts';
import { groupBy } from '../lib/lists.ts';
import type { Level } from './level.ts';
import type { Placement, RunUnit } from './placement.ts';

/** What the reader typed into a kind's form, by name. A link carries each as a parameter of that name. */
export type Answers = Readonly<Record<string, string>>;

/** Two special values of `Choices.kind`: no kind at all, and the kind that a user's schema defines. Links carry both. */
export const PLAIN_KIND = 'plain';
export const CUSTOM_KIND = 'custom';

/** What is known about one document beside its text. Other documents are named by their ids. */
export interface Choices {
  /** The kind that the reader chose to inspect it as. */
  kind?: string;
  /** The schema that the reader chose to check it with. */
  schema?: string;
  /** The document that the reader chose as its evidence. Null says that no guess at one is right. */
  partner?: string | null;
  answers?: Answers;
  /** The evidence and the schemas that came in one link or HTML file with it. */
  linkedWith?: readonly string[];
  /** The evidence and the schema that it had before an edit, which may have broken what tied them. */
  formerPartner?: string;
  formerSchema?: string;
  /** Whether it was given or edited as a schema, so that it needs no `$schema` to be one. */
  isSchema?: boolean;
  /** Whether it is a `--schema`. */
  isDefaultSchema?: boolean;
  /** A schema's private paths before its first edit. They stay private until the reader drops them. */
  formerPrivatePaths?: readonly string[];
  /** Those that edits have added since, and that hid something. They stay private too. */
  typedPrivatePaths?: readonly string[];
  isClosed?: boolean;
  /** Whether the series that it is a run of was given with its newest run first. */
  reversesSeries?: boolean;
  runUnit?: RunUnit;
  /** The failing level. The last that any document has holds for all. */
  level?: Level;
  /** Whether it came in a link that names tables of plain JSON, from a release that did not know its kind. */
  wasPlain?: boolean;
  placement?: Placement;
  /** By row, numbers that match subjects across runs where parts of their names were removed. 0 stands for none. */
  aliases?: readonly number[];
}

/** How a text differs from what its producer wrote. */
export interface Provenance {
  /** The ids of the fields that were taken out before it was shared. */
  removed?: readonly string[];
  isRepaired?: boolean;
  /** For an input that was repaired here, the ids of the documents that the repairs changed. */
  repairedIds?: readonly string[];
}

/** One document of an earlier text. Its fingerprint is a hash of that text, white space aside. */
export interface EarlierDocument {
  id: string;
  fingerprint: number;
}

/** An input's documents before its last edit, from which the new ones take their ids. */
export interface Lineage {
  present: readonly EarlierDocument[];
  /** Documents that an edit deleted, and that Undo may bring back. */
  deleted: readonly EarlierDocument[];
}

/** How an input came to be open, which a history goes by. */
export interface Origin {
  /** Counts the drops, or the command's arguments. Only those arguments keep their order. */
  arrival: number;
  keepsOrder?: boolean;
  /** The folder, zip or HTML file that it was in. */
  root?: string;
  /** The paths of the files that came with it and hold no report. */
  passedOver?: readonly string[];
}

/** A file, a paste or the data of a link. It holds one document or several. */
export interface Input {
  /** An id has no colon, since the ids of its documents are made from it. */
  id: string;
  /** The path as it was given, which may name folders that no export should. */
  path: string;
  content: FileData;
  origin?: Origin;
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
  origin?: Partial<Origin>;
  /** The choices for its first document. */
  choices?: Choices;
  /** Its evidence and its schemas, as offsets from its index among the inputs that it came with. */
  companions?: readonly number[];
  isTyped?: boolean;
}

/** Gives inputs their ids, which count on from `firstId`. */
export function withIds(inputs: readonly NewInput[], firstId: number): Input[] {
  return inputs.map(({ path, content, origin, provenance, refusal, choices, companions }, index) => {
    const id = String(firstId + index);
    const linkedWith = companions?.flatMap((distance) =>
      inputs[index + distance] ? documentId(String(firstId + index + distance), 0) : [],
    );
    return {
      id,
      path,
      content,
      origin: { arrival: firstId, ...origin },
      provenance,
      refusal,
      choices: { [documentId(id, 0)]: { ...choices, linkedWith } },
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
