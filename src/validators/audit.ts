import type { ErrorObject, ValidateFunction } from 'ajv';
import { patched, type Patch } from '../lib/patch.ts';
import { readablePath } from '../lib/pointer.ts';
import { LIMITS } from '../lib/limits.ts';
import { reasonOf } from '../lib/words.ts';
import type { Check, Finding, Findings, Rule, RuleInfo } from '../model/rule.ts';
import { findMistakes, wordMistake, type Mistake } from './schema-messages.ts';

export const SCHEMA_RULE: RuleInfo = {
  id: 'schema',
  severity: 'error',
  description: 'The document has the keys, types and values that its kind’s schema asks for.',
};

class BrokenPart extends Error {
  constructor(readonly pointer: string) {
    super(pointer);
  }
}

/** A part of a document that a schema has vouched for. Reading a member that it rejected throws. */
export interface Validated<T> {
  readonly value: T;
}

interface SchemaOptions {
  /** The pointer of the value in its document. */
  at?: string;
  /** Collects the pointers of unknown keys, which are then no error. */
  unknownKeys?: string[];
}

/** Runs one document's schemas and rules, and keeps their outcomes. */
export class Audit {
  readonly #checks: Check[] = [];
  readonly #mistakes: (Mistake | Finding)[] = [];
  readonly #removed: readonly string[];
  #hasSchema = false;

  /** @param removed ids of the private fields that the sender took out */
  constructor(removed: readonly string[] = []) {
    this.#removed = removed;
  }

  get hasSchemaErrors(): boolean {
    return this.#mistakes.length > 0;
  }

  schema<T>(
    validate: ValidateFunction,
    value: unknown,
    { at = '', unknownKeys }: SchemaOptions = {},
  ): Validated<T> {
    this.#hasSchema = true;
    const errors: ErrorObject[] = validate(value) ? [] : (validate.errors ?? []);
    // The compiled function would keep the document alive through its errors.
    validate.errors = null;
    const traps: Patch[] = [];
    for (const mistake of findMistakes(errors, at, unknownKeys)) {
      this.#mistakes.push(mistake);
      const broken = mistake.meant ?? mistake.at;
      const get = (): never => {
        throw new BrokenPart(broken);
      };
      traps.push([`/value${broken.slice(at.length)}`, { get }]);
    }
    return patched({ value: value as T }, traps);
  }

  /** Records a schema error that no JSON Schema can word well. The part at `finding.at` is then broken. */
  reject<T>(finding: Finding): Validated<T> {
    this.#hasSchema = true;
    this.#mistakes.push(finding);
    return {
      get value(): never {
        throw new BrokenPart(finding.at);
      },
    };
  }

  /** @param base the pointer from which the rules' relative pointers start */
  rules<Subject>(rules: readonly Rule<Subject>[], subject: () => Subject, base = ''): void {
    for (const rule of rules) {
      const { id, severity, description } = rule;
      const check: Check = { id, severity, description, outcome: 'passed', findings: [], omitted: 0 };
      try {
        drain(rule.check(subject()), check, base);
      } catch (error) {
        const isBroken = error instanceof BrokenPart;
        check.outcome = isBroken ? 'skipped' : 'crashed';
        check.reason = isBroken
          ? `It needs ${readablePath(error.pointer)}, which has a schema error.`
          : `This check failed to run, which is a fault in Tallyglass and not in the document: ${reasonOf(error)}`;
      }
      if (check.outcome !== 'crashed') {
        if (check.findings.length > 0) Object.assign(check, { outcome: 'failed', reason: undefined });
        else if (rule.needs?.some((field) => this.#removed.includes(field))) {
          Object.assign(check, {
            outcome: 'skipped',
            reason: 'It needs fields that were removed before sharing.',
          });
        }
      }
      this.#checks.push(check);
    }
  }

  /** @param shownValue what a message may show of the value at a pointer, since some are private */
  finish(shownValue: (pointer: string) => unknown): Check[] {
    if (!this.#hasSchema) return this.#checks;
    const findings = this.#mistakes
      .slice(0, LIMITS.problemsPerRule)
      .map((mistake) => ('message' in mistake ? mistake : wordMistake(mistake, shownValue(mistake.at))));
    const outcome = findings.length > 0 ? 'failed' : 'passed';
    return [
      { ...SCHEMA_RULE, outcome, findings, omitted: this.#mistakes.length - findings.length },
      ...this.#checks,
    ];
  }
}

function drain(findings: Findings, check: Check, base: string): void {
  let next = findings.next();
  for (; !next.done; next = findings.next()) {
    const { at } = next.value;
    if (check.findings.length >= LIMITS.problemsPerRule) check.omitted++;
    else check.findings.push({ ...next.value, at: at.startsWith('/') ? at : base + (at && `/${at}`) });
  }
  if (next.value) Object.assign(check, { outcome: 'skipped', reason: next.value.skipped });
}
