import { Format } from 'typebox/format';
import { lazily } from '../../lib/memo.ts';
import { readablePath, readablePattern, toPath, toPointer } from '../../lib/pointer.ts';
import type { Validator } from '../../model/kind.ts';
import type { Rule, SchemaCheck } from '../../model/rule.ts';
import { REMOVED, type SensitiveField } from '../../model/sensitive.ts';
import { describeValue } from '../schema-messages.ts';
import { explain } from './explain.ts';
import { extensionOf, privatePathsOf } from './extension.ts';
import { type Survey, survey } from './guide.ts';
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

function toPrivateField(path: string, place: number): SensitiveField {
  return {
    id: `custom-${place + 1}`,
    label: `the schema’s private ${readablePattern(path)}`,
    privacy: 'private',
    path,
    key: toPath(path).findLast((step) => !/^(\*|\d+)$/.test(step)),
    // The schema may require the key.
    keepsKey: true,
    hidesAnyValue: true,
  };
}

/** The validator that a user's schema makes. */
export function customValidator({ schema, file, mistakes }: ReadSchema, title: string): Validator {
  const privatePaths = privatePathsOf(file.value);
  const invariants = mistakes.length > 0 ? [] : (extensionOf(file.value).invariants ?? []);
  return {
    detect: () => undefined,
    typicalKeys: [],
    variant: () => title,
    rules: [formatRule, ...invariants.map((invariant) => toRule(invariant, privatePaths))],
    sensitiveFields: privatePaths.map(toPrivateField),
    validate(value, checker) {
      const surveyed = lazily(() => survey(schema, value));
      const check: SchemaCheck = () =>
        (check.errors = [...explain(schema, value, checker.hasRemovals)]).length === 0;
      const checked = checker.schema(check, value, {
        undescribed: () => surveyed().undescribed,
        keepsDigits: invariants.length > 0,
      });
      checker.rules([formatRule], surveyed);
      checker.rules(
        invariants.map((invariant) => toRule(invariant, privatePaths, checker.hasRemovals)),
        () => checked.value,
      );
    },
  };
}
