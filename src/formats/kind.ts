import type { DeferredKind, Kind, Recognition, Validator } from '../model/kind.ts';
import type { RuleInfo } from '../model/rule.ts';
import { findUnknownMembers } from '../validators/unknown-members.ts';
import { findFormat, type ListedFormat, listNames } from './list.ts';
import { toSensitiveFields } from './private-fields.ts';

// Makes one kind of a list of formats.

/** Advice for text that has a report's root among other things, as a log with a time before each line does. */
const xmlPartsHint = (root: string) => ({
  pattern: new RegExp(`</?${root}[\\s>]`),
  hint: 'It has parts of an XML report, but not a whole one that starts on a line of its own. Open the file that the runner wrote.',
});

function buildRecognition(formats: readonly ListedFormat[]): Recognition {
  const textHints = [
    ...formats.flatMap(({ xmlRoots = [] }) => xmlRoots.map(xmlPartsHint)),
    ...formats.flatMap((format) => format.textHints ?? []),
  ];
  return {
    detect: (value, items) => findFormat(formats, items.length > 0 ? items : value) && 'common',
    typicalKeys: [],
    variant: (value) => findFormat(formats, value)?.variant ?? null,
    sensitiveFields: formats.flatMap(({ privateFields, variant }) =>
      toSensitiveFields(privateFields, variant),
    ),
    describeOtherDocument: (_, value) =>
      formats.map((format) => format.describeOtherJson?.(value)).find(Boolean),
    plainTextHint: (text) => textHints.find(({ pattern }) => pattern.test(text))?.hint,
  };
}

const buildValidator = (formats: readonly ListedFormat[], rules: readonly RuleInfo[]): Validator => ({
  ...buildRecognition(formats),
  rules,
  quotesOutput: true,
  validate(value, checker) {
    const { loaded, xmlRoots } = findFormat(formats, value) ?? {};
    if (!loaded) {
      const message = `This is in none of the formats of this kind: ${listNames(formats).join(', ')}.`;
      return void checker.reject({ at: '', message });
    }
    const report = checker.schema<never>(loaded.schema, value, {
      // XML has only texts and lists of elements, so the schema of an XML format need not name them.
      undescribed: () => (xmlRoots ? [] : findUnknownMembers(loaded.schema.schema, value)),
    });
    const applicable = rules.flatMap((rule) => {
      const check = loaded.rules?.[rule.id];
      return check ? { ...rule, check } : [];
    });
    checker.rules(applicable, () => report.value);
  },
});

export function combineFormats(
  formats: readonly ListedFormat[],
  rules: readonly RuleInfo[],
  loadPage: () => Promise<Pick<Kind, 'reader' | 'renderer'>>,
): Omit<DeferredKind, 'id' | 'label'> {
  const validator = buildValidator(formats, rules);
  return {
    formats: listNames(formats).join(', '),
    validator,
    /** Loads the formats of one variant, or else all of them. */
    async load(variant?: string | null) {
      const needed = formats.filter((format) => !variant || format.variant === variant);
      const [{ reader, renderer }] = await Promise.all([
        loadPage(),
        ...needed.map((format) => format.load()),
      ]);
      return { validator, reader, renderer };
    },
  };
}
