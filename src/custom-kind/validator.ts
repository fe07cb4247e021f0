import { Format } from 'typebox/format';
import { createSchemaCheck } from '../json-schema/explain.ts';
import { describeValue } from '../json-schema/messages.ts';
import { type Survey, survey } from '../json-schema/survey.ts';
import { lazily } from '../lib/memo.ts';
import { formatPointer, toPointer } from '../lib/pointer.ts';
import type { Validator } from '../model/kind.ts';
import type { Rule } from '../model/rule.ts';
import { REMOVED } from '../model/sensitive.ts';
import { toPrivateField } from '../privacy/schema-fields.ts';
import { quotingAt } from '../validators/define-rules.ts';
import { toRule } from './invariants.ts';
import { subjectRules } from './misfits.ts';
import { nearPathRules } from './near-paths.ts';
import type { ReadSchema } from './read-schemas.ts';
import { listKeyPaths } from './row-keys.ts';
import { sameNameRule } from './same-name.ts';

const formatRule: Rule<Survey> = {
  id: 'schema/format',
  severity: 'note',
  description: 'Each text has the `format` that the schema names for it.',
  *check({ formatted }) {
    for (const { text, formats, path } of formatted) {
      const broken = formats.find((format) => text !== REMOVED && !Format.Test(format, text));
      if (!broken) continue;
      const at = toPointer(path);
      yield quotingAt(
        at,
        (shown) => `${formatPointer(at)} should have the format ${broken}, but is ${describeValue(shown)}.`,
      );
    }
  },
};

export function customValidator({ schema, extension, privatePaths }: ReadSchema, title: string): Validator {
  const { subjects, invariants } = extension;
  const invariantRules = invariants.map(toRule);
  return {
    detect: () => undefined,
    typicalKeys: [],
    variant: () => title,
    rules: [formatRule, ...subjectRules, sameNameRule, ...nearPathRules, ...invariantRules],
    sensitiveFields: privatePaths.map((path, index) =>
      toPrivateField(path, `custom-${index + 1}`, 'the schema’s'),
    ),
    subjectPaths: subjects.flatMap(({ at, name = [], status }) => [
      at,
      ...listKeyPaths(at, [...name, status]),
    ]),
    validate(value, checker) {
      const surveyed = lazily(() => survey(schema, value));
      const check = createSchemaCheck(schema, checker.hasRemovals ? REMOVED : undefined);
      const checked = checker.schema(check, value, {
        undescribed: () => surveyed().undescribed,
        keepsDigits: invariants.length > 0,
      });
      checker.rules([formatRule], surveyed);
      if (subjects.length > 0)
        checker.rules([...subjectRules, sameNameRule], () => ({ root: value, specs: subjects }));
      checker.rules(nearPathRules, () => ({ root: value, extension, privatePaths }));
      checker.rules(invariantRules, () => checked.value);
    },
  };
}
