import { skipSpace } from '../intake/scan.ts';
import { textOf } from '../intake/source.ts';
import { locatedPart, ownBytes } from '../intake/documents.ts';
import { scopeOf } from '../inspection/examine.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { isUnwrapped, type Subject } from '../intake/content.ts';
import { KINDS } from '../kinds.ts';
import { cellText } from '../tables/cell-text.ts';
import { shorten } from '../lib/words.ts';
import { groupBy, sum } from '../lib/lists.ts';
import type { LinkedDocument } from './permalink.ts';
import { redact, type Occurrence } from '../privacy/redact.ts';
import type { Disclosure, Privacy, Scope } from '../privacy/matcher.ts';

const SAMPLES = 4;
const SAMPLE_LENGTH = 240;

/** Goes with any removal from a signed review, since it covered the bytes that are gone. */
const SIGNATURE = { id: 'signature', label: 'the signature' };

export interface FoundField {
  label: string;
  privacy: Privacy;
  count: number;
  /** The first few values of a verbatim field, for the sender to read. */
  samples: string[];
}

export interface Shareable {
  /** Absent for unreadable text without the opt-in: nobody can tell what in it is private. */
  document?: LinkedDocument;
  isUnreadable: boolean;
  fields: FoundField[];
  losesSignature: boolean;
  /** Whether anything was taken out. */
  isChanged: boolean;
}

/** One entry for each label, which several paths and documents may share. */
export function mergeFields(fields: readonly FoundField[]): FoundField[] {
  return [...groupBy(fields, ({ label }) => label)].map(([label, same]) => ({
    label,
    privacy: same[0].privacy,
    count: sum(same.map(({ count }) => count)),
    samples: [...new Set(same.flatMap(({ samples }) => samples))].slice(0, SAMPLES),
  }));
}

export function labelOfRemoved(id: string): string {
  const fields = [SIGNATURE, ...KINDS.flatMap(({ sensitive = [] }) => sensitive)];
  return fields.find((field) => field.id === id)?.label ?? 'other fields';
}

function redactWhole(text: string, scope: Scope, disclosure: Disclosure) {
  const { text: redacted, found } = redact(text, skipSpace(text, 0), scope, disclosure);
  return {
    redacted,
    found: found.map((occurrence) => ({ ...occurrence, text: text.slice(occurrence.start, occurrence.end) })),
  };
}

function redactSubject(
  subject: Subject,
  scope: Scope,
  disclosure: Disclosure,
): { redacted: string; found: (Occurrence & { text: string })[] } {
  const { source, span, isWholeInput } = subject.document;
  const ownText = isWholeInput ? source.text : textOf(source, span);
  if (!isUnwrapped(subject)) return redactWhole(ownText, scope, disclosure);
  const inner = redactWhole(subject.text, scope, disclosure);
  // The wrapper can hold more than the review: other keys, or an earlier body under a repeated key.
  const inWrapper = redactWhole(ownText, scopeOf(undefined, false), disclosure).found.filter(
    ({ text }) => JSON.parse(text) !== subject.text,
  );
  return { redacted: inner.redacted, found: [...inner.found, ...inWrapper] };
}

/** A document as it may leave: its own bytes, or its text in UTF-8 if anything had to be taken out. */
export function toShareable(inspected: InspectedDocument, disclosure: Disclosure): Shareable {
  const { subject, input, choices, scope } = inspected;
  const located = locatedPart(inspected.document);
  const { redacted = '', found = [] } = subject ? redactSubject(subject, scope, disclosure) : {};
  const removed = found.filter(({ field }) => !disclosure[field.privacy]);
  const isChanged = removed.length > 0;
  const losesSignature = isChanged && inspected.context.signature !== undefined;
  const removedIds = [
    ...(input.removed ?? []),
    ...removed.map(({ field }) => field.id),
    ...(losesSignature ? [SIGNATURE.id] : []),
  ];

  const document: LinkedDocument | undefined =
    located && (subject || disclosure.private)
      ? {
          bytes: isChanged ? new TextEncoder().encode(redacted) : ownBytes(located),
          // Without its folders, which say where the sender keeps things, and no longer gzipped.
          name: input.name.replace(/^.*[/\\]/, '').replace(/\.gz$/i, ''),
          removed: [...new Set(removedIds)],
          repaired: input.repaired,
          kind: choices.kind,
          signature: isChanged ? undefined : choices.signature,
        }
      : undefined;
  const fields = [...groupBy(found, ({ field }) => field)].map(
    ([{ label, privacy }, occurrences]): FoundField => {
      const texts =
        privacy === 'verbatim' ? [...new Set(occurrences.map(({ text }) => text))].slice(0, SAMPLES) : [];
      return {
        label,
        privacy,
        count: occurrences.length,
        samples: texts.map((text) => shorten(cellText(JSON.parse(text), 'output'), SAMPLE_LENGTH)),
      };
    },
  );
  return {
    document,
    isUnreadable: !subject,
    fields: mergeFields(fields),
    losesSignature,
    isChanged,
  };
}
