import type { FileData } from '../../lib/bytes.ts';
import { areEqual } from '../../lib/json.ts';
import type { NewInput, Provenance } from '../../model/input.ts';
import type { Problem } from '../../model/problem.ts';

/** One state of an input's text. Revision 0 is the input as it was opened. */
export interface Version {
  revision: number;
  /** The text of revision 0 is fetched only when it is to be edited. */
  text?: string;
  provenance: Provenance;
  /** For a text that Repair made, the version that it was made from. */
  beforeRepair?: Version;
  /** A text that is not JSON leaves the page stale, unless Undo returns to one that the page has shown before. */
  showsEvenIfUnreadable?: boolean;
}

/** Why an input's newest edit could not be checked, which leaves the page stale. */
export interface StaleCause {
  inputId: string;
  revision: number;
  /** The text's syntax error. Without one, the check was cancelled or failed. */
  fault?: Problem;
}

/** The page owns each input's text, so an edit survives whatever becomes of its check. */
export interface InputText {
  path: string;
  /** The bytes as they were opened. */
  original: FileData;
  latest: Version;
  /** The revision that the user has a copy of. A typed document has none at first. */
  savedRevision: number | undefined;
  /** Versions whose provenance Undo and Redo must restore: the original, and those before and after each change of it. */
  checkpoints: readonly Version[];
  lastRevision: number;
  staleCause?: StaleCause;
  /** The fragment of the link that it was opened from. */
  fragment?: string;
}

/** The editor makes a text's line ends all alike, which is no edit. */
export function isSameText(a: string | undefined, b: string): boolean {
  return (
    a === b ||
    (a !== undefined &&
      (a.includes('\r') || b.includes('\r')) &&
      a.replace(/\r\n?/g, '\n') === b.replace(/\r\n?/g, '\n'))
  );
}

export function isUnsaved(text: InputText | undefined): boolean {
  return text?.latest.revision !== text?.savedRevision;
}

/** Whether the text is just as a repair of this document left it. Undoing any other would break another document. */
export function canUndoRepair(text: InputText | undefined, documentId: string): boolean {
  const { provenance, beforeRepair } = text?.latest ?? {};
  const earlierCount = beforeRepair?.provenance.repairedIds?.length;
  return beforeRepair !== undefined && provenance?.repairedIds?.includes(documentId, earlierCount) === true;
}

export function contentOf({ original, latest }: InputText): FileData {
  return latest.revision === 0 ? original : new Blob([latest.text ?? '']);
}

/**
 * The input with a new text, or back at an earlier version if the text is that version's.
 * @param isUndoOrRedo only these lead back to a repaired version, since the same text mended by hand is no repair
 */
export function withText(
  input: InputText,
  text: string,
  change: Partial<Version> = {},
  isUndoOrRedo = false,
): InputText {
  const { latest, checkpoints, lastRevision } = input;
  if (isSameText(latest.text, text)) return input;
  const alike = checkpoints.filter((checkpoint) => isSameText(checkpoint.text, text));
  const earlier = alike.findLast(({ provenance }) => isUndoOrRedo || !provenance.repairedIds);
  if (earlier && !change.beforeRepair) return { ...input, latest: earlier };

  const next: Version = { revision: lastRevision + 1, text, provenance: latest.provenance, ...change };
  // Redo finds a version by its text, so one that was typed must outrank an older repair with the same text.
  const isCheckpoint = alike.length > 0 || !areEqual(next.provenance, latest.provenance);
  return {
    ...input,
    latest: next,
    lastRevision: next.revision,
    checkpoints: isCheckpoint ? [...checkpoints, next.beforeRepair ?? latest, next] : checkpoints,
  };
}

export function toInputText(
  { path, content, provenance = {}, isTyped }: NewInput,
  fragment?: string,
): InputText {
  const latest = { revision: 0, provenance, showsEvenIfUnreadable: true };
  return {
    path,
    original: content,
    latest,
    savedRevision: isTyped ? undefined : 0,
    checkpoints: [],
    lastRevision: 0,
    fragment,
  };
}
