import { NO_LOSSES, type ParseLosses } from '../intake/parse-losses.ts';
import type { SchemaCheck } from '../json-schema/check.ts';
import { describeMistake } from '../json-schema/messages.ts';
import { findMistakes, type Mistake } from '../json-schema/mistakes.ts';
import { Placeholder } from '../lib/json.ts';
import { LIMITS } from '../lib/limits.ts';
import { applyPatches, type Patch } from '../lib/patch.ts';
import { listAncestors, childPointer, formatPointer, valueAt } from '../lib/pointer.ts';
import { plural, getErrorMessage } from '../lib/words.ts';
import type { Provenance } from '../model/input.ts';
import { mayLackField, UNNAMED_FIELDS } from '../model/provenance.ts';
import type {
  Check,
  Checker,
  Violation,
  Violations,
  Rule,
  RuleInfo,
  SchemaOptions,
  Validated,
} from '../model/rule.ts';
import { CREDENTIALS, hasRemovedPart, OTHER_SCHEMA_FIELD } from '../model/sensitive.ts';
import { isWithheld } from '../privacy/withhold.ts';
import { BrokenValue } from './rows.ts';
import { findUnknownMembers } from './unknown-members.ts';

export const SCHEMA_RULE: RuleInfo = {
  id: 'schema',
  severity: 'error',
  description: 'The document has the keys, types and values that its kind’s schema asks for.',
};

const LACKS_FIELDS = 'It needs fields that were removed before sharing.';

/** A rule's result, with the values that the rule could not read. `finish` names them, once it knows which are private. */
interface RuleResult extends Check {
  /** The pointers of the rejected values for which the rule skipped rows. */
  skippedFor?: string[];
  /** The pointer of the rejected value that ended the rule. */
  endedAt?: string;
}

function describeSkippedValues([first = '', ...others]: readonly string[]): string {
  return others.length === 0
    ? `It passed over what needs ${formatPointer(first)}, which has a schema error, and checked the rest.`
    : `It passed over what needs ${formatPointer(first)} or ${plural(others.length, 'other value')} with a schema error, and checked the rest.`;
}

/** The pointers of the values that were written over before sharing, in whole or in part. */
function findRemovedValues(value: unknown, pointer: string): string[] {
  if (typeof value === 'string') return hasRemovedPart(value) ? [pointer] : [];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) =>
    findRemovedValues(child, childPointer(pointer, key)),
  );
}

/** Runs a rule and collects its violations. The caller takes the rule's `needs` into account. */
function runRule(info: RuleInfo, start: () => Violations, base: string): RuleResult {
  const { id, severity, description } = info;
  const check: RuleResult = { id, severity, description, status: 'passed', violations: [], omitted: 0 };
  const brokenPointers = new Set<string>();
  try {
    const violations = start();
    let next = violations.next();
    for (; !next.done; next = violations.next()) {
      const found = next.value;
      if ('brokenAt' in found) brokenPointers.add(found.brokenAt);
      else if (check.violations.length >= LIMITS.problemsPerRule) check.omitted++;
      else
        check.violations.push({
          ...found,
          at: found.at.startsWith('/') ? found.at : base + (found.at && `/${found.at}`),
        });
    }
    check.reason = next.value?.skipped;
    if (brokenPointers.size > 0) check.skippedFor = [...brokenPointers];
  } catch (error) {
    if (!(error instanceof BrokenValue)) {
      const reason = `This check failed to run, which is a fault in Tallyglass and not in the document: ${getErrorMessage(error)}`;
      return { ...check, status: 'crashed', reason };
    }
    check.endedAt = error.pointer;
  }
  if (check.violations.length > 0) check.status = 'failed';
  else if ((check.reason ?? check.skippedFor ?? check.endedAt) !== undefined) check.status = 'skipped';
  return check;
}

/** Runs one document's schemas and rules, and keeps their results. */
export class DocumentChecker implements Checker {
  readonly #checks: RuleResult[] = [];
  readonly #mistakes: (Mistake | Violation)[] = [];
  readonly #schemasByPointer = new Map<string, unknown>();
  readonly #unknownKeys = new Set<readonly string[]>();
  readonly #removed = new Set<string>();

  #untracked = 0;
  #undescribed: (() => string[]) | undefined;

  constructor(
    private readonly provenance: Provenance = {},
    private readonly losses: ParseLosses = NO_LOSSES,
  ) {}

  get hasRemovals(): boolean {
    return Boolean(this.provenance.removed?.length);
  }

  schema<T>(
    validate: SchemaCheck,
    value: unknown,
    { at = '', unknownKeys, undescribed, keepsDigits }: SchemaOptions = {},
  ): Validated<T> {
    this.#schemasByPointer.set(at, validate.schema);
    this.#undescribed ??= undescribed;
    if (unknownKeys) this.#unknownKeys.add(unknownKeys);
    const found = findMistakes(validate, value, { base: at, unknownKeys });
    this.#untracked += found.untracked;
    const patches = (keepsDigits ? this.losses.inexactNumbers : []).map(({ pointer, digits }): Patch => [
      `/value${pointer}`,
      { value: new Placeholder('number', digits) },
    ]);
    // Built-in rules allow for the removal of their kind's private fields, but any value can be a credential or be private by a user's schema.
    const mayLackAny = this.provenance.removed?.some(
      (id) => id === UNNAMED_FIELDS || id === CREDENTIALS.id || id.startsWith(OTHER_SCHEMA_FIELD),
    );
    const removed = mayLackAny ? findRemovedValues(value, at) : [];
    for (const pointer of removed) this.#removed.add(pointer);
    const mistakes = found.mistakes.filter((mistake) => !this.#removed.has(mistake.at));
    this.#mistakes.push(...mistakes);
    for (const broken of [
      ...mistakes.map((mistake) => mistake.meant ?? mistake.at),
      ...found.untrackedParts,
      ...removed,
    ]) {
      const get = (): never => {
        throw new BrokenValue(broken);
      };
      patches.push([`/value${broken.slice(at.length)}`, { get }]);
    }
    return applyPatches({ value: value as T }, patches);
  }

  reject<T>(violation: Violation): Validated<T> {
    this.#mistakes.push(violation);
    return {
      get value(): never {
        throw new BrokenValue(violation.at);
      },
    };
  }

  rules<Checked>(rules: readonly Rule<Checked>[], checked: () => Checked, base = ''): void {
    for (const rule of rules) {
      const check = runRule(rule, () => rule.check(checked()), base);
      const lacksFields = rule.needs?.some((field) => mayLackField(this.provenance, field));
      if (lacksFields && (check.status === 'passed' || check.status === 'skipped'))
        Object.assign(check, { status: 'skipped', reason: LACKS_FIELDS });
      this.#checks.push(check);
    }
  }

  /** The pointers of the parts that no schema vouched for. After any schema error, that is the whole document. */
  unvouchedParts(root: unknown): string[] {
    if (this.#mistakes.length > 0) return [''];
    if (this.#undescribed) return this.#undescribed();
    const schemas = this.#schemasByPointer;
    if (![...schemas.values()].some(Boolean)) return [''];
    return [...findUnknownMembers(schemas.get(''), root, schemas), ...[...this.#unknownKeys].flat()];
  }

  /** Keeps only the messages that a run without the private values gave too. The others may quote a private value. */
  keepMessagesOf(withoutPrivate: DocumentChecker): void {
    const toKey = ({ at, message }: Violation): string => `${at} ${message}`;
    const harmless = new Set(
      withoutPrivate.#checks.flatMap(({ violations, reason }) => [reason, ...violations.map(toKey)]),
    );
    for (const check of this.#checks) {
      if (check.reason && !harmless.has(check.reason)) check.reason = 'The reason may quote a private value.';
      for (const violation of check.violations)
        if (!harmless.has(toKey(violation)))
          violation.quoting ??= () =>
            `This does not hold, and the details may be private: ${check.description}`;
    }
  }

  /** @param shown returns the document as messages may show it, without its private values */
  finish(shown: () => unknown): Check[] {
    // Even the keys inside a private value are private.
    const findPrivateAncestor = (at: string): string | undefined =>
      listAncestors(at).find((pointer) => isWithheld(valueAt(shown(), pointer)));
    const buildViolation = (at: string, word: (value: unknown, root: unknown) => string): Violation => {
      const hidden = findPrivateAncestor(at);
      return hidden === undefined
        ? { at, message: word(valueAt(shown(), at), shown()) }
        : {
            at: hidden,
            message: `A value inside ${formatPointer(hidden)}, which is private, breaks this rule.`,
          };
    };
    const hidePrivateValues = (violation: Violation): Violation =>
      violation.quoting ? buildViolation(violation.at, violation.quoting) : violation;
    const checks = this.#checks.map(({ skippedFor, endedAt, ...check }): Check => {
      const violations = check.violations.map(hidePrivateValues);
      const unread = endedAt === undefined ? skippedFor : [endedAt];
      if (!unread) return { ...check, violations };
      const [first, ...others] = unread.filter((pointer) => !this.#removed.has(pointer));
      if (first === undefined) return { ...check, violations, reason: LACKS_FIELDS };
      const named = findPrivateAncestor(first) ?? first;
      const reason = skippedFor
        ? describeSkippedValues([named, ...others])
        : `It needs ${formatPointer(named)}, which has a schema error.`;
      return { ...check, violations, reason, metBrokenValue: true };
    });
    if (this.#schemasByPointer.size + this.#mistakes.length === 0) return checks;
    const violations = this.#mistakes
      .slice(0, LIMITS.problemsPerRule)
      .map((mistake) =>
        'message' in mistake
          ? hidePrivateValues(mistake)
          : buildViolation(mistake.at, (value) => describeMistake(mistake, value)),
      );
    const status = violations.length > 0 ? 'failed' : 'passed';
    return [
      {
        ...SCHEMA_RULE,
        status,
        violations,
        omitted: this.#mistakes.length + this.#untracked - violations.length,
      },
      ...checks,
    ];
  }
}
