import { Format } from 'typebox/format';
import { toCheck } from '../json-schema/explain.ts';
import { type Survey, survey } from '../json-schema/guide.ts';
import { describeValue } from '../json-schema/messages.ts';
import { isList } from '../lib/json.ts';
import { lazily } from '../lib/memo.ts';
import { readablePath, toPointer } from '../lib/pointer.ts';
import { quote } from '../lib/words.ts';
import type { Validator } from '../model/kind.ts';
import type { Rule } from '../model/rule.ts';
import { REMOVED } from '../model/sensitive.ts';
import { toPrivateField } from '../privacy/schema-fields.ts';
import { find, pathOfPart, type SubjectsSpec } from './extension.ts';
import { toRule } from './invariants.ts';
import type { ReadSchema } from './read-schemas.ts';

const formatRule: Rule<Survey> = {
  id: 'schema/format',
  severity: 'note',
  description: 'Each text has the `format` that the schema names for it.',
  *check({ formatted }) {
    for (const { text, formats, path } of formatted) {
      const broken = formats.find((format) => text !== REMOVED && !Format.Test(format, text));
      if (!broken) continue;
      const at = toPointer(path);
      yield {
        at,
        message: '',
        quoting: (shown) =>
          `${readablePath(at)} should have the format ${broken}, but is ${describeValue(shown)}.`,
      };
    }
  },
};

const subjectsRule: Rule<{ root: unknown; spec: SubjectsSpec }> = {
  id: 'schema/subjects',
  severity: 'note',
  description: 'The path of the subjects leads to rows, or to an empty list.',
  *check({ root, spec: { at, status } }) {
    let hasList = false;
    const [first] = find(root, at, [], () => (hasList = true));
    if (!first && !hasList)
      yield {
        at: '',
        message: `The schema’s subjects are at ${quote(at)}, where this document has nothing, so it has no outcome.`,
      };
    if (first && status !== undefined && isList(first.value) && !status.startsWith('/'))
      yield {
        at: toPointer(first.path),
        message: '',
        quoting: () => 'The schema takes this whole list for one subject. Its path probably lacks a last /*.',
      };
  },
};

function subjectPathsOf({ at, name = [], status }: SubjectsSpec): string[] {
  const keys = status === undefined ? name : [...name, status];
  return [at, ...keys.map((key) => at + toPointer(pathOfPart(key)))];
}

export function customValidator({ schema, extension, privatePaths }: ReadSchema, title: string): Validator {
  const { subjects, invariants = [] } = extension;
  const invariantRules = invariants.map(toRule);
  return {
    detect: () => undefined,
    typicalKeys: [],
    variant: () => title,
    rules: [formatRule, subjectsRule, ...invariantRules],
    sensitiveFields: privatePaths.map((path, index) =>
      toPrivateField(path, `custom-${index + 1}`, 'the schema’s'),
    ),
    subjectPaths: subjects && subjectPathsOf(subjects),
    validate(value, checker) {
      const surveyed = lazily(() => survey(schema, value));
      const check = toCheck(schema, checker.hasRemovals ? REMOVED : undefined);
      const checked = checker.schema(check, value, {
        undescribed: () => surveyed().undescribed,
        keepsDigits: invariants.length > 0,
      });
      checker.rules([formatRule], surveyed);
      if (subjects) checker.rules([subjectsRule], () => ({ root: value, spec: subjects }));
      checker.rules(invariantRules, () => checked.value);
    },
  };
}
