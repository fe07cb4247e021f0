import type { Recogniser } from '../intake/log-text.ts';
import { NO_JSON } from '../intake/syntax-causes.ts';
import { asObject, isObject, presentKeys } from '../lib/json.ts';
import { listInWords } from '../lib/words.ts';
import type { Provenance } from '../model/input.ts';
import type { Kind, Match } from '../model/kind.ts';
import { UNNAMED_FIELDS } from '../model/provenance.ts';
import type { SensitiveField } from '../model/sensitive.ts';
import { EMBEDDED_FIELDS, type Scope } from '../privacy/matcher.ts';

/** The questions that concern all of an inspector's kinds together. */
export class Catalogue implements Recogniser {
  readonly kinds: readonly Kind[];
  readonly reportKeys: readonly string[];
  readonly sensitiveFields: readonly SensitiveField[];

  /** @param kinds where two match a value equally well, the earlier one wins */
  constructor(kinds: readonly Kind[]) {
    this.kinds = kinds;
    this.reportKeys = kinds.flatMap(({ validator }) => validator.typicalKeys);
    this.sensitiveFields = kinds.flatMap(({ validator }) => validator.sensitiveFields ?? []);
  }

  detect(value: unknown): Kind | undefined {
    if (!isObject(value)) return undefined;
    const matches = this.kinds.map(({ validator }) => validator.detect(value));
    return this.kinds[matches.includes('tag') ? matches.indexOf('tag') : matches.findIndex(Boolean)];
  }

  match = (value: unknown): Match | undefined => this.detect(value)?.validator.detect(asObject(value));

  /** Says what an unrecognised value is, or else which kind it is nearest to and what it lacks. */
  describeNearest(value: unknown): string {
    const object = asObject(value);
    const known = this.kinds.map(({ validator }) => validator.describeOtherDocument?.(object)).find(Boolean);
    if (known) return known;
    let nearest = { share: 0, description: 'It has none of the keys that the known kinds have.' };
    for (const { label, validator } of this.kinds) {
      const present = presentKeys(object, validator.typicalKeys);
      const missing = validator.typicalKeys.filter((key) => !present.includes(key));
      const share = present.length / validator.typicalKeys.length;
      if (!(share > nearest.share)) continue;
      const gap =
        missing.length > 0 ? `lacks ${listInWords(missing)}` : `its ${present[0]} is not that kind’s`;
      nearest = {
        share,
        description: `The nearest kind is ${label}: this has ${listInWords(present)}, but ${gap}.`,
      };
    }
    return nearest.description;
  }

  /** Text without any JSON is often what a producer prints when it was not asked for JSON. */
  withHints(message: string): string {
    const hints =
      message === NO_JSON ? this.kinds.flatMap(({ validator }) => validator.plainTextHint ?? []) : [];
    return [message, ...hints].join(' ');
  }

  labelsOfRemoved({ removed = [] }: Provenance, kind: Kind | undefined): string[] {
    const known = [
      EMBEDDED_FIELDS,
      ...this.scopeOf(kind, []).allFields,
      ...this.kinds.flatMap(({ validator }) => validator.seal ?? []),
    ];
    const labels = removed
      .filter((id) => id !== UNNAMED_FIELDS)
      .map((id) => known.find((field) => field.id === id)?.label ?? 'other fields');
    return [...new Set(labels)];
  }

  /** The search for a kind's fields on their paths, and for every kind's in the parts at these pointers. */
  scopeOf(kind: Kind | undefined, unvouched: readonly string[], isRejected = true): Scope {
    const ownFields = kind?.validator.sensitiveFields ?? [];
    // A user's keys are often common words, so they are looked for everywhere only in a document that is out of shape.
    const allFields =
      !kind || !isRejected || this.kinds.includes(kind)
        ? this.sensitiveFields
        : [...this.sensitiveFields, ...ownFields];
    return { ownFields, allFields, unvouched: kind?.validator.isPublic ? [] : unvouched };
  }
}
