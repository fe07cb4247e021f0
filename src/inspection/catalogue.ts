import stripAnsi from 'strip-ansi';
import { ALL_FORMATS, listNames } from '../formats/list.ts';
import { describeUnreadJson, describeUnreadText } from '../formats/unread-formats.ts';
import type { Recogniser } from '../intake/log-text.ts';
import { NO_JSON } from '../intake/syntax-causes.ts';
import { HTML_PAGE, OTHER_ROOT } from '../intake/xml/other-format.ts';
import { asList, asObject, presentKeys } from '../lib/json.ts';
import { formatList } from '../lib/words.ts';
import type { Provenance } from '../model/input.ts';
import { type Kind, type ListedKind, type Match, MATCHES } from '../model/kind.ts';
import { UNNAMED_FIELDS } from '../model/provenance.ts';
import {
  CREDENTIALS,
  EMBEDDED_FIELDS,
  OTHER_SCHEMA_FIELD,
  OUTCOME_FIELDS,
  UNREAD_FIELDS,
  type SensitiveField,
} from '../model/sensitive.ts';
import type { ReadDocument } from './inspected.ts';

/** How many characters at each end of a tool's output are searched for a sign of the tool. */
const HINT_LENGTH = 2000;

const SUGGESTED_FORMATS = formatList(
  ['JSON', ...listNames(ALL_FORMATS.filter(({ isWidespread }) => isWidespread))],
  'or',
);
const XML_FORMATS = ALL_FORMATS.flatMap(({ names, xmlRoots }) =>
  xmlRoots ? `${formatList(names)} (<${xmlRoots.join('> or <')}>)` : [],
).join(', ');
const GENERAL_HINT = `Run the tool again so that it writes ${SUGGESTED_FORMATS}. Its option is often --json, --reporter, --format or --export.`;

/** The built-in kinds, and what can be asked of all of them together. */
export class Catalogue implements Recogniser {
  readonly reportKeys: readonly string[];
  readonly sensitiveFields: readonly SensitiveField[];
  readonly lineFormats = ALL_FORMATS.flatMap(({ jsonLines }) => jsonLines ?? []);
  readonly describeUnreadText = describeUnreadText;
  readonly describeUnreadJson = describeUnreadJson;

  /** @param kinds where two match a value equally well, the earlier one wins */
  constructor(readonly kinds: readonly ListedKind[]) {
    this.reportKeys = kinds.flatMap(({ validator }) => validator.typicalKeys);
    this.sensitiveFields = kinds.flatMap(({ validator }) => validator.sensitiveFields ?? []);
  }

  /** The kind that a value matches most surely. */
  detect(value: unknown): ReadDocument['detected'] {
    const matches = this.kinds.map(({ validator }) => validator.detect(asObject(value), asList(value)));
    const match = MATCHES.find((surest) => matches.includes(surest));
    const kind = this.kinds[matches.indexOf(match)];
    return match && kind && { kind, match, variant: kind.validator.variant?.(value, false) };
  }

  match = (value: unknown): Match | undefined => this.detect(value)?.match;

  /** Says what an unrecognised value is, or else which kind it is nearest to and what it lacks. */
  describeNearest(value: unknown): string {
    const object = asObject(value);
    const known =
      describeUnreadJson(value) ??
      this.kinds.map(({ validator }) => validator.describeOtherDocument?.(object, value)).find(Boolean);
    if (known) return known;
    let nearest = { share: 0, description: 'It has none of the keys that the known kinds have.' };
    for (const { label, validator } of this.kinds) {
      const present = presentKeys(object, validator.typicalKeys);
      const missing = validator.typicalKeys.filter((key) => !present.includes(key));
      const share = present.length / validator.typicalKeys.length;
      if (!(share > nearest.share)) continue;
      const gap =
        missing.length > 0 ? `lacks ${formatList(missing)}` : `its ${present[0]} is not that kind’s`;
      nearest = {
        share,
        description: `The nearest kind is ${label}: this has ${formatList(present)}, but ${gap}.`,
      };
    }
    return nearest.description;
  }

  /** Adds advice on how to get a report, to the message for a text that is in another format or is a tool's terminal output. */
  withHint(message: string, text = ''): string {
    if (message === HTML_PAGE)
      return `${message} Open the ${SUGGESTED_FORMATS} file that its tool can write.`;
    if (message.startsWith(OTHER_ROOT))
      return `${message} The XML that Tallyglass reads is ${XML_FORMATS}. See whether its tool can write ${SUGGESTED_FORMATS}.`;
    if (message !== NO_JSON) return message;
    const ends = stripAnsi(`${text.slice(0, HINT_LENGTH)}\n${text.slice(-HINT_LENGTH)}`);
    const hint = this.kinds.map(({ validator }) => validator.plainTextHint?.(ends)).find(Boolean);
    return `${message} ${hint ?? GENERAL_HINT}`;
  }

  /** Names the fields that were removed from a document before it was shared. */
  describeRemovedFields({ removed = [] }: Provenance, kind: Kind | undefined): string[] {
    const known = [
      CREDENTIALS,
      EMBEDDED_FIELDS,
      UNREAD_FIELDS,
      OUTCOME_FIELDS,
      { id: OTHER_SCHEMA_FIELD, label: 'fields that an open schema kept private' },
      ...this.sensitiveFields,
      ...(kind?.validator.sensitiveFields ?? []),
      ...this.kinds.flatMap((listed) => ('load' in listed ? [] : (listed.validator.seal ?? []))),
    ];
    const labels = removed
      .filter((id) => id !== UNNAMED_FIELDS)
      .map((id) => known.find((field) => field.id === id)?.label ?? 'other fields');
    return [...new Set(labels)];
  }
}
