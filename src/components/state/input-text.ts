import type { FileData } from '../../lib/bytes.ts';
import { areEqual } from '../../lib/json.ts';
import { markAsUtf8 } from '../../lib/xml-encoding.ts';
import type { NewInput, Provenance } from '../../model/input.ts';
import type { Problem } from '../../model/problem.ts';

/** One state of an input's text. Revision 0 is the input as it was opened. */
export interface TextVersion {
  revision: number;
  /** The text of revision 0 is fetched only when it is to be edited. */
  text?: string;
  provenance: Provenance;
  /** For a text that Repair made, the version that it was made from. */
  beforeRepair?: TextVersion;
  /** True if the page shows this text even when it is unreadable, because it was opened or shown that way before. */
  showsEvenIfUnreadable?: boolean;
}

/** Why an input's newest edit could not be checked, which leaves the page stale. */
export interface StaleCause {
  inputId: string;
  revision: number;
  /** The text's syntax error. Without one, the check was cancelled or failed. */
  fault?: Problem;
}

/** An input's text and its edits. The page holds them, so that an edit survives a failed or cancelled check. */
export interface InputText {
  path: string;
  /** The bytes as they were opened. */
  original: FileData;
  latest: TextVersion;
  /** The revision that was last opened or saved. Undefined for a typed document that was never saved. */
  savedRevision: number | undefined;
  /**
   * The versions that Undo and Redo can return to with their provenance: the original, and the versions on each side
   * of a change in provenance.
   */
  checkpoints: readonly TextVersion[];
  lastRevision: number;
  staleCause?: StaleCause;
  /** The fragment of the link that it was opened from. */
  fragment?: string;
}

/** Compares texts without regard to their line ends, which the editor normalises. */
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

/** True if the last change to the text was a repair of this document, and not of another in the same file. */
export function canUndoRepair(text: InputText | undefined, documentId: string): boolean {
  const { provenance, beforeRepair } = text?.latest ?? {};
  const earlierCount = beforeRepair?.provenance.repairedIds?.length;
  return beforeRepair !== undefined && provenance?.repairedIds?.includes(documentId, earlierCount) === true;
}

export function getLatestContent({ original, latest }: InputText): FileData {
  return latest.revision === 0 ? original : new Blob([markAsUtf8(latest.text ?? '')]);
}

/**
 * The input with a new text, or back at an earlier version if the text is that version's.
 * @param isUndoOrRedo only these lead back to a repaired version, since the same text mended by hand is no repair
 */
export function withText(
  input: InputText,
  text: string,
  change: Partial<TextVersion> = {},
  isUndoOrRedo = false,
): InputText {
  const { latest, checkpoints, lastRevision } = input;
  if (isSameText(latest.text, text)) return input;
  const alike = checkpoints.filter((checkpoint) => isSameText(checkpoint.text, text));
  const earlier = alike.findLast(({ provenance }) => isUndoOrRedo || !provenance.repairedIds);
  if (earlier && !change.beforeRepair) return { ...input, latest: earlier };

  const next: TextVersion = { revision: lastRevision + 1, text, provenance: latest.provenance, ...change };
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
