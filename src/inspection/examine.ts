import type { Span } from '../intake/walk.ts';
import { parentPointer, readablePath, valueAt } from '../lib/pointer.ts';
import { KINDS, type Kind } from '../kinds.ts';
import { findSensitive, keepsKey, type Scope, type Sensitive } from '../privacy/matcher.ts';
import { Audit } from '../validators/audit.ts';
import { readingRules, UNREADABLE_RULES, type Reading } from '../validators/json/rules.ts';
import type { Check } from '../model/rule.ts';
import type { Unreadable } from '../intake/documents.ts';
import type { InspectedDocument, Place, Prepared, Problem, Verdict } from './inspected.ts';
import { shownValue } from '../privacy/withhold.ts';
import { isUnwrapped, locator, placeOf, spanInInput, type Subject } from '../intake/content.ts';

const SEVERITY_ORDER = ['error', 'warning', 'note'];
const START: Place = { line: 1, column: 1, offset: 0, end: { line: 1, column: 1 } };

const ALL_PRIVATE_FIELDS = KINDS.flatMap(({ sensitive = [] }) => sensitive).filter(
  ({ privacy }) => privacy === 'private',
);

/** A document that is not as its kind promises may hold any kind's private fields, anywhere. */
export function scopeOf(kind: Kind | undefined, isWellFormed: boolean): Scope {
  const own = kind?.sensitive ?? [];
  if (kind && isWellFormed) return { fields: own, anywhere: false };
  return {
    fields: [...ALL_PRIVATE_FIELDS, ...own.filter(({ privacy }) => privacy === 'verbatim')],
    anywhere: true,
  };
}

function readingOf(subject: Subject, scope: Scope, secrets: readonly Sensitive[]): Reading {
  const { document, losses } = subject;
  const { source, span } = document;
  const privatePointers = new Set(secrets.map(({ pointer }) => pointer));
  // Under a repeated key there may be private fields that the parsed value no longer has.
  const isPrivateKey = (pointer: string): boolean =>
    scope.anywhere &&
    scope.fields.some(
      (field) => !keepsKey(field) && field.path.endsWith(pointer.slice(pointer.lastIndexOf('/'))),
    );
  const undecodable = source.text.slice(span.start, span.end).indexOf('\ufffd');
  // Pointers refer to the document inside, so they cannot name a wrapper's own keys.
  const inWrapper = isUnwrapped(subject)
    ? document.losses.repeatedKeys.map((repeat) => ({ ...repeat, pointer: '' }))
    : [];
  const inSubject = losses.repeatedKeys.map((repeat) => ({
    ...repeat,
    firstStart: subject.toInput(repeat.firstStart),
    span: spanInInput(subject, repeat.span),
  }));
  return {
    repeatedKeys: [...inWrapper, ...inSubject],
    inexactNumbers: losses.inexactNumbers.map((number) => ({
      ...number,
      span: spanInInput(subject, number.span),
    })),
    undecodable:
      undecodable === -1 ? undefined : { start: span.start + undecodable, end: span.start + undecodable + 1 },
    surrounding: document.surrounding,
    positionAt: (offset) => source.lines.positionAt(offset),
    privateAncestor(pointer) {
      let outermost: string | undefined;
      for (let at = pointer; at !== ''; at = parentPointer(at))
        if (privatePointers.has(at) || isPrivateKey(at)) outermost = at;
      return outermost;
    },
  };
}

function toProblems(subject: Subject, checks: readonly Check[]): Problem[] {
  const listed = checks.flatMap((check) => check.findings.map((finding) => ({ check, finding })));
  if (listed.length === 0) return [];
  const locate = locator(
    subject,
    listed.flatMap(({ finding }) => (finding.span ? [] : [finding.at])),
  );
  const problems = listed.map(({ check, finding: { at, message, span } }): Problem => {
    const found: { pointer: string; span: Span } = span ? { pointer: at, span } : locate(at);
    const place = placeOf(subject.document, found.span);
    return { rule: check.id, severity: check.severity, message, pointer: found.pointer, target: at, place };
  });
  const rank = ({ severity }: Problem): number => SEVERITY_ORDER.indexOf(severity);
  return problems.toSorted((a, b) => rank(a) - rank(b) || a.place.offset - b.place.offset);
}

function verdictOf(kind: Kind | undefined, problems: readonly Problem[]): Verdict {
  if (!kind) return 'unrecognised';
  const worst = problems[0]?.severity;
  return worst === 'error' ? 'invalid' : worst === 'warning' ? 'inconsistent' : 'consistent';
}

function examineUnreadable(prepared: Prepared, { rule, message, broken }: Unreadable): InspectedDocument {
  const offset = broken?.piece.fault.offset ?? 0;
  const place = broken
    ? placeOf(broken, { start: offset, end: Math.min(offset + 1, broken.source.text.length) })
    : START;
  return {
    ...prepared,
    variant: null,
    verdict: 'unreadable',
    checks: [{ ...UNREADABLE_RULES[rule], outcome: 'failed', findings: [{ at: '', message }], omitted: 0 }],
    problems: [{ rule, severity: 'error', message, pointer: '', target: '', place }],
    scope: scopeOf(undefined, false),
    secrets: [],
  };
}

function examineReadable(prepared: Prepared, subject: Subject): InspectedDocument {
  const { kind, context, input } = prepared;
  const { value, wrapper, losses } = subject;
  const audit = new Audit(input.removed);
  if (wrapper?.fault) {
    audit.reject({
      at: wrapper.pointer,
      message: `${readablePath(wrapper.pointer)} should hold JSON, but does not. ${wrapper.fault}`,
    });
  } else kind?.validator.validate(value, audit, context);

  const scope = scopeOf(kind, !audit.hasSchemaErrors && losses.repeatedKeys.length === 0);
  const secrets = findSensitive(value, scope, 'private');
  const reading = readingOf(subject, scope, secrets);
  audit.rules(readingRules, () => reading);

  let safeValue: unknown;
  const checks = audit.finish((pointer) =>
    valueAt((safeValue ??= shownValue(subject, secrets, 'removed')), pointer),
  );
  const problems = toProblems(subject, checks);
  const variant = kind?.validator.variant?.(value, context) ?? null;
  return { ...prepared, variant, verdict: verdictOf(kind, problems), checks, problems, scope, secrets };
}

/** Checks one document, whose evidence is already gathered. */
export function examine(prepared: Prepared): InspectedDocument {
  const { document, subject } = prepared;
  if (!document.isReadable) return examineUnreadable(prepared, document);
  if (!subject) throw new Error('A readable document needs its subject.');
  return examineReadable(prepared, subject);
}
