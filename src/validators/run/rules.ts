import { groupBy, isOneOf } from '../../lib/lists.ts';
import { EVERY_ITEM, formatPointer, forEachAt, toPointer } from '../../lib/pointer.ts';
import { plural, quote, formatList } from '../../lib/words.ts';
import { skip } from '../../model/rule.ts';
import { defineRules } from '../define-rules.ts';
import type { Envelope, Progress } from './schema.ts';
import { VARIANTS, type RunShape } from './shape.ts';

// The rules that hold for the export of any command of bentoo, a tool that maintains Gentoo overlays. Its envelope is the
// outer object, which says which command ran and how far it got. The command's own results are the envelope's `payload`.

interface CheckedRun {
  shape: RunShape;
  /** Absent in the exports of older versions of bentoo. */
  envelope: Envelope | undefined;
  run: Progress;
  unknownKeys: readonly string[];
  /** The words that bentoo is known to write, by the path pattern of the field. */
  words: Record<string, readonly string[]>;
}

const noEnvelope = () => skip('This export has no envelope: an older bentoo wrote it.');

const describeRepeats = (count: number): string => (count > 1 ? ` (in ${plural(count, 'place')})` : '');

export const envelopeRules = defineRules<CheckedRun>({
  'run/complete': {
    description: 'A complete run left nothing unevaluated and was not interrupted.',
    *check({ run }) {
      if (!run.complete) return;
      if (run.not_evaluated > 0) {
        const message = `The run says it is complete, but not_evaluated is ${run.not_evaluated} and should then be 0.`;
        yield { at: '/not_evaluated', message };
      }
      if (run.interrupted)
        yield {
          at: '/interrupted',
          message: 'The run says it is complete, but also that it was interrupted.',
        };
    },
  },
  'run/schema-version': {
    description: 'The envelope’s `schema` is 2.',
    *check({ envelope }) {
      if (!envelope) return noEnvelope();
      if (envelope.schema === 2) return;
      const message = `The envelope has schema ${envelope.schema}, but 2 is the only known one. It was inspected as 2.`;
      yield { at: '/schema', message };
    },
  },
  'run/unknown-kind': {
    severity: 'note',
    description: '`kind` is one of the five known commands.',
    *check({ envelope, shape }) {
      if (!envelope) return noEnvelope();
      if (isOneOf(VARIANTS, envelope.kind)) return;
      const consequence = shape.payloadVariant
        ? `Its payload looks like ${shape.payloadVariant}, and was inspected as that.`
        : 'Only the envelope was checked, and the payload is shown as plain tables.';
      yield { at: '/kind', message: `The kind ${quote(envelope.kind)} is not a known one. ${consequence}` };
    },
  },
  'run/unknown-key': {
    severity: 'note',
    description: 'Every key is one that bentoo is known to write.',
    *check({ unknownKeys }) {
      for (const pointers of groupBy(unknownKeys, (pointer) =>
        pointer.slice(pointer.lastIndexOf('/')),
      ).values()) {
        const [at] = pointers;
        const message = `${formatPointer(at)} is not a known key${describeRepeats(pointers.length)}. A newer bentoo may have added it. It is shown, but not checked.`;
        yield { at, message };
      }
    },
  },
  'run/unknown-word': {
    severity: 'note',
    description: 'Statuses, outcomes, depths and the like are words that bentoo is known to write.',
    *check({ shape, words }) {
      const unknown: { at: string; key: string; word: string; known: readonly string[] }[] = [];
      for (const [pattern, known] of Object.entries(words)) {
        forEachAt(shape.payload, pattern.replaceAll('/*', EVERY_ITEM), (word, path) => {
          if (typeof word !== 'string' || known.includes(word)) return;
          unknown.push({ at: shape.at + toPointer(path), key: String(path.at(-1)), word, known });
        });
      }
      for (const uses of groupBy(unknown, ({ key, word }) => `${key}:${word}`).values()) {
        const { at, key, word, known } = uses[0];
        // A word's second spelling, with spaces, is not worth suggesting.
        const expected = formatList(
          known.filter((other) => /^\S+$/.test(other)),
          'or',
        );
        const message = `The ${key} ${quote(word)}${describeRepeats(uses.length)} is not ${expected}. Checks that depend on it are skipped for it.`;
        yield { at, message };
      }
    },
  },
});
