import type { FileData } from '../lib/bytes.ts';
import { groupBy } from '../lib/lists.ts';
import type { CarriedAttachments } from './attachment-file.ts';
import type { Level } from './level.ts';
import type { Placement } from './placement.ts';

/** What the user typed into a kind's form, by name. A link carries each answer as a parameter of that name. */
export type Answers = Readonly<Record<string, string>>;

/** Two special values of `Choices.kind`: no kind at all, and the kind that a user's schema defines. Links carry both. */
export const PLAIN_KIND = 'plain';
export const CUSTOM_KIND = 'custom';

/** What the user chose for one document. Other documents are named by their ids. */
export interface Choices {
  /** The kind to inspect the document as. */
  kind?: string;
  /** The schema to check the document with. */
  schema?: string;
  /** The document to use as evidence. Null means that none may be guessed. */
  partner?: string | null;
  answers?: Answers;
  /** True if the document was given or edited as a schema, so that it needs no `$schema` to be one. */
  isSchema?: boolean;
  /** True for a file that was given with `--schema`. */
  isDefaultSchema?: boolean;
  isClosed?: boolean;
  /** True if the series that the document is a run of was given with its newest run first. */
  reversesSeries?: boolean;
  /** How the paths name the runs: `files`, `folders` or a pattern. */
  layout?: string;
  /** The failing level. The last document that has a level sets it for all documents. */
  level?: Level;
}

/** What held for a document before it was edited, and must not be lost because of the edit. */
export interface EditMemory {
  /** The evidence and the schema that the document had. An edit may break the hash or the `$schema` that tied them. */
  partner?: string;
  schema?: string;
  /** A schema's private paths before its first edit. They stay private until the user drops them. */
  privatePaths?: readonly string[];
  /** The private paths that edits have added since, and that hid something. They stay private too. */
  typedPrivatePaths?: readonly string[];
}

/** What a link or an HTML file says about a document, beside its text. */
export interface LinkData {
  /** The ids of the evidence and the schemas that came with the document. */
  companions?: readonly string[];
  placement?: Placement;
  /** By row, numbers that match subjects across runs where parts of their names were removed. 0 stands for none. */
  aliases?: readonly number[];
  /** Set for every document that was shared. Any attachment that it does not list was left out. */
  attachments?: CarriedAttachments;
  /** The choices that the document came with, which the user did not make. */
  choices?: Choices;
}

/** How a text differs from what its producer wrote. */
export interface Provenance {
  /** The ids of the fields that were taken out before it was shared. */
  removed?: readonly string[];
  isRepaired?: boolean;
  /** True if its input's text was changed in the source pane. */
  isEdited?: boolean;
  /** For an input that was repaired here, the ids of the documents that the repairs changed. */
  repairedIds?: readonly string[];
}

/** One document of an input's earlier text. The fingerprint is a hash of the document without its white space. */
export interface EarlierDocument {
  id: string;
  fingerprint: number;
}

/** An input's documents before its last edit. The documents of the edited text take their ids from these. */
export interface Lineage {
  present: readonly EarlierDocument[];
  /** Documents that an edit deleted, and that Undo may bring back. */
  deleted: readonly EarlierDocument[];
}

/** How an input was opened. A history uses this to group and order runs. */
export interface Origin {
  /** The number of the drop or command argument that brought the input. Only arguments set `keepsOrder`. */
  arrival: number;
  keepsOrder?: boolean;
  /** The folder, zip or HTML file that the input was in. */
  root?: string;
  /** The paths of the files that came with the input and hold no report. */
  passedOver?: readonly string[];
}

/** A file, a paste or the data of a link. It holds one document or several. */
export interface Input {
  /** An id has no colon, since the ids of its documents are made from it. */
  id: string;
  /** The path as it was given. It may name private folders, so exports must not show it. */
  path: string;
  content: FileData;
  /** Above 0 once the text has been edited. */
  revision?: number;
  origin?: Origin;
  provenance?: Provenance;
  /** `choices` and `editMemory` are keyed by document id. */
  choices?: Readonly<Record<string, Choices>>;
  editMemory?: Readonly<Record<string, EditMemory>>;
  /** Applies to the input's first document, since a link makes one input of each document. */
  linkData?: LinkData;
  lineage?: Lineage;
  /** Why a whole folder or zip was refused. The input then has no content. */
  refusal?: { rule: 'json/limit' | 'json/syntax'; message: string };
}

export interface VersionedInput extends Input {
  /** The revision changes whenever the content does. */
  revision: number;
}

/** Values to write over those that a document has. An undefined value clears its key. */
export interface DocumentUpdate {
  id: string;
  choices?: Choices;
  editMemory?: EditMemory;
  linkData?: LinkData;
}

/** An input's new text, with what the open documents must remember of the old text. */
export interface Edit {
  input: VersionedInput;
  lineage: Lineage;
  updates: readonly DocumentUpdate[];
}

/** An input that is about to be opened. */
export interface NewInput extends Pick<Input, 'path' | 'content' | 'provenance' | 'refusal' | 'linkData'> {
  origin?: Partial<Origin>;
  /** The choices for the input's first document. */
  choices?: Choices;
  /** The input's evidence and schemas, as offsets from its own index in the list of new inputs. */
  companions?: readonly number[];
  isTyped?: boolean;
}

/** Gives inputs their ids, which count on from `firstId`. */
export function withIds(inputs: readonly NewInput[], firstId: number): Input[] {
  return inputs.map(
    ({ path, content, origin, provenance, refusal, choices = {}, linkData, companions }, index) => {
      const id = String(firstId + index);
      const linkedWith = companions?.flatMap((offset) =>
        inputs[index + offset] ? documentId(String(firstId + index + offset), 0) : [],
      );
      return {
        id,
        path,
        content,
        origin: { arrival: firstId, ...origin },
        provenance,
        refusal,
        choices: { [documentId(id, 0)]: choices },
        linkData: { ...linkData, companions: linkedWith, choices },
      };
    },
  );
}

/** Serial numbers count an input's documents from 0 as they first appear, and are never used again. */
export function documentId(inputId: string, serial: number): string {
  return `${inputId}:${serial}`;
}

export function getInputId(id: string): string {
  return id.slice(0, id.indexOf(':'));
}

export function updateDocuments(
  inputs: readonly VersionedInput[],
  updates: readonly DocumentUpdate[],
): VersionedInput[] {
  const byInput = groupBy(updates, ({ id }) => getInputId(id));
  return inputs.map((input) => {
    const inputUpdates = byInput.get(input.id);
    if (!inputUpdates) return input;
    const choices = { ...input.choices };
    const editMemory = { ...input.editMemory };
    const linkData = { ...input.linkData };
    for (const update of inputUpdates) {
      choices[update.id] = { ...choices[update.id], ...update.choices };
      editMemory[update.id] = { ...editMemory[update.id], ...update.editMemory };
      Object.assign(linkData, update.linkData);
    }
    return { ...input, choices, editMemory, linkData };
  });
}

export function withEdit(
  inputs: readonly VersionedInput[],
  { input, lineage, updates }: Edit,
): VersionedInput[] {
  const edited = inputs.map((open) => (open.id === input.id ? { ...input, lineage } : open));
  return updateDocuments(edited, updates);
}
