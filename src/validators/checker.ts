import { findMistakes, type Mistake } from '../json-schema/mistakes.ts';
import { Placeholder } from '../lib/json.ts';
import { NO_LOSSES, type ParseLosses } from '../intake/parse-losses.ts';
import { LIMITS } from '../lib/limits.ts';
import { getOrMake } from '../lib/memo.ts';
import { patched, type Patch } from '../lib/patch.ts';
import { ancestorsOf, readablePath } from '../lib/pointer.ts';
import { plural, reasonOf } from '../lib/words.ts';
import type { Provenance } from '../model/input.ts';
import { mayLackField } from '../model/provenance.ts';
import type {
  Check,
  Checker,
  Finding,
  Findings,
  Rule,
  RuleInfo,
  SchemaOptions,
  Validated,
} from '../model/rule.ts';
import { BrokenValue } from './rows.ts';
import { wordMistake } from '../json-schema/messages.ts';
import { unvouchedParts } from './unvouched.ts';
import type { SchemaCheck } from '../json-schema/check.ts';

export const SCHEMA_RULE: RuleInfo = {
  id: 'schema',
  severity: 'error',
  description: 'The document has the keys, types and values that its kind’s schema asks for.',
};

function skippedRowsReason(pointers: ReadonlySet<string>): string {
  const [first = ''] = pointers;
  return pointers.size === 1
    ? `It passed over what needs ${readablePath(first)}, which has a schema error, and checked the rest.`
    : `It passed over what needs ${readablePath(first)} or ${plural(pointers.size - 1, 'other value')} with a schema error, and checked the rest.`;
}

/** Runs a rule to its end. Its status is then that of a rule that had everything it needs. */
function run(info: RuleInfo, start: () => Findings, base: string): Check {
  const { id, severity, description } = info;
  const check: Check = { id, severity, description, status: 'passed', findings: [], omitted: 0 };
  const brokenPointers = new Set<string>();
  try {
    const findings = start();
    let next = findings.next();
    for (; !next.done; next = findings.next()) {
      const found = next.value;
      if ('brokenAt' in found) brokenPointers.add(found.brokenAt);
      else if (check.findings.length >= LIMITS.problemsPerRule) check.omitted++;
      else
        check.findings.push({
          ...found,
          at: found.at.startsWith('/') ? found.at : base + (found.at && `/${found.at}`),
        });
    }
    check.reason = next.value?.skipped;
    if (brokenPointers.size > 0)
      Object.assign(check, { reason: skippedRowsReason(brokenPointers), metBrokenValue: true });
  } catch (error) {
    if (!(error instanceof BrokenValue)) {
      const reason = `This check failed to run, which is a fault in Tallyglass and not in the document: ${reasonOf(error)}`;
      return { ...check, status: 'crashed', reason };
    }
    check.reason = `It needs ${readablePath(error.pointer)}, which has a schema error.`;
    check.metBrokenValue = true;
  }
  if (check.findings.length > 0) check.status = 'failed';
  else if (check.reason !== undefined) check.status = 'skipped';
  return check;
}

/** Runs one document's schemas and rules, and keeps their results. */
export class DocumentChecker implements Checker {
  readonly #checks: Check[] = [];
  readonly #mistakes: (Mistake | Finding)[] = [];
  readonly #schemasByPointer = new Map<string, unknown[]>();
  readonly #unknownKeys = new Set<readonly string[]>();
  readonly #provenance: Provenance;

  readonly #inexactNumbers: ParseLosses['inexactNumbers'];
  #untracked = 0;
  #undescribed: (() => string[]) | undefined;

  constructor(provenance: Provenance = {}, { inexactNumbers }: ParseLosses = NO_LOSSES) {
    this.#provenance = provenance;
    this.#inexactNumbers = inexactNumbers;
  }

  get hasMistakes(): boolean {
    return this.#mistakes.length > 0;
  }

  get hasRemovals(): boolean {
    return Boolean(this.#provenance.removed?.length);
  }

  schema<T>(
    validate: SchemaCheck,
    value: unknown,
    { at = '', unknownKeys, undescribed, keepsDigits }: SchemaOptions = {},
  ): Validated<T> {
    getOrMake(this.#schemasByPointer, at, () => []).push(validate.schema);
    this.#undescribed ??= undescribed;
    if (unknownKeys) this.#unknownKeys.add(unknownKeys);
    const found = findMistakes(validate, value, { base: at, unknownKeys });
    this.#untracked += found.untracked;
    const traps = (keepsDigits ? this.#inexactNumbers : []).map(({ pointer, digits }): Patch => [
      `/value${pointer}`,
      { value: new Placeholder('number', digits) },
    ]);
    this.#mistakes.push(...found.mistakes);
    for (const broken of [
      ...found.mistakes.map((mistake) => mistake.meant ?? mistake.at),
      ...found.untrackedParts,
    ]) {
      const get = (): never => {
        throw new BrokenValue(broken);
      };
      traps.push([`/value${broken.slice(at.length)}`, { get }]);
    }
    return patched({ value: value as T }, traps);
  }

  reject<T>(finding: Finding): Validated<T> {
    this.#mistakes.push(finding);
    return {
      get value(): never {
        throw new BrokenValue(finding.at);
      },
    };
  }

  rules<Checked>(rules: readonly Rule<Checked>[], checked: () => Checked, base = ''): void {
    for (const rule of rules) {
      const check = run(rule, () => rule.check(checked()), base);
      const lacksFields = rule.needs?.some((field) => mayLackField(this.#provenance, field));
      if (lacksFields && (check.status === 'passed' || check.status === 'skipped'))
        Object.assign(check, {
          status: 'skipped',
          reason: 'It needs fields that were removed before sharing.',
        });
      this.#checks.push(check);
    }
  }

  /** The pointers of the parts that no schema vouched for. One mistake puts the whole document in doubt. */
  unvouchedParts(root: unknown): string[] {
    if (this.hasMistakes) return [''];
    return (
      this.#undescribed?.() ?? [
        ...unvouchedParts(root, this.#schemasByPointer),
        ...[...this.#unknownKeys].flat(),
      ]
    );
  }

  /** @param quotable gives what a message may show of the value at a pointer, since some are private */
  finish(quotable: (pointer: string) => unknown): Check[] {
    const worded = (at: string, word: (shown: unknown) => string): Finding => {
      const hidden = ancestorsOf(at).find((pointer) => quotable(pointer) instanceof Placeholder);
      return hidden === undefined
        ? { at, message: word(quotable(at)) }
        : {
            at: hidden,
            message: `A value inside ${readablePath(hidden)}, which is private, breaks this rule.`,
          };
    };
    for (const check of this.#checks)
      check.findings = check.findings.map((finding) =>
        finding.quoting ? worded(finding.at, finding.quoting) : finding,
      );
    if (this.#schemasByPointer.size + this.#mistakes.length === 0) return this.#checks;
    const findings = this.#mistakes
      .slice(0, LIMITS.problemsPerRule)
      .map((mistake) =>
        'message' in mistake ? mistake : worded(mistake.at, (shown) => wordMistake(mistake, shown).message),
      );
    const status = findings.length > 0 ? 'failed' : 'passed';
    return [
      {
        ...SCHEMA_RULE,
        status,
        findings,
        omitted: this.#mistakes.length + this.#untracked - findings.length,
      },
      ...this.#checks,
    ];
  }
}
