import { isUnwrapped, createLocator, toInputSpan, toContent, type Content } from '../intake/content.ts';
import type { UnreadableDocument } from '../intake/documents.ts';
import { toPlace } from '../intake/source.ts';
import { findLastIndexAtMost } from '../lib/lists.ts';
import { lazily } from '../lib/memo.ts';
import { formatPointer, toPath, toPointer } from '../lib/pointer.ts';
import type { Span } from '../lib/span.ts';
import type { Gathered } from '../model/evidence.ts';
import type { Kind } from '../model/kind.ts';
import { KNOWN_FAILURES_KIND } from '../model/known-failure.ts';
import { LEVELS } from '../model/level.ts';
import type { TextRange, Problem, Verdict } from '../model/problem.ts';
import type { Check } from '../model/rule.ts';
import { MISSED_PRIVATE_PATH, OTHER_SCHEMA_FIELD, REMOVED, type SensitiveValue } from '../model/sensitive.ts';
import { maskCredentials } from '../privacy/credentials.ts';
import { findCredentials } from '../privacy/find-in-texts.ts';
import { findSensitive, type PrivacyScope } from '../privacy/find-sensitive.ts';
import { findSensitiveSpans } from '../privacy/redact.ts';
import { withoutRepeatSuffixes } from '../privacy/repeated-keys.ts';
import { replaceValues } from '../privacy/value-tree.ts';
import { withhold } from '../privacy/withhold.ts';
import { findSensitiveInWrapper } from '../privacy/wrapper.ts';
import { DocumentChecker } from '../validators/checker.ts';
import { readingRules, UNREADABLE_RULES, type Reading } from '../validators/reading-rules.ts';
import type { Catalogue } from './catalogue.ts';
import type { IdentifiedDocument, InspectedDocument } from './inspected.ts';
import { isOnWeb } from './open-schemas.ts';
import { readSchemaAddress } from './outline.ts';
import { describePrivacyGaps, buildPrivacyScope } from './schema-privacy.ts';

const START: TextRange = { line: 1, column: 1, offset: 0, end: { line: 1, column: 1 } };

/** Makes the look-up of the private value at an offset of the input. It walks the text only if it is used. */
function createPrivateValueFinder(
  content: Content,
  values: readonly SensitiveValue[],
  scope: PrivacyScope,
): Reading['privateValueAt'] {
  const findSpans = lazily((): (Span & { pointer: string })[] => {
    const inContent = findSensitiveSpans(content.text, content.span.start, values).map((value) => ({
      ...toInputSpan(content, value),
      pointer: withoutRepeatSuffixes(value.pointer),
    }));
    const inWrapper = findSensitiveSpans(
      content.document.source.json,
      content.document.span.start,
      findSensitiveInWrapper(content, scope),
    );
    return [...inContent, ...inWrapper.map((value) => ({ ...value, pointer: '' }))].toSorted(
      (a, b) => a.start - b.start,
    );
  });
  return (offset) => {
    const spans = findSpans();
    const span = spans[findLastIndexAtMost(spans.length, (index) => spans[index]?.start ?? 0, offset)];
    return span && span.start <= offset && offset < span.end ? span : undefined;
  };
}

/** Whether the bytes themselves spell U+FFFD, so that decoding did not put it there. */
const spellsReplacement = (bytes: Uint8Array): boolean =>
  bytes.some((byte, at) => byte === 0xef && bytes[at + 1] === 0xbf && bytes[at + 2] === 0xbd);

function buildReading(
  content: Content,
  kind: Kind | undefined,
  privateValueAt: Reading['privateValueAt'],
): Reading {
  const { document, losses } = content;
  const { source, span } = document;
  const mark = source.text.slice(span.start, span.end).indexOf('\ufffd');
  const undecodable =
    mark !== -1 && kind?.validator.quotesOutput && spellsReplacement(source.bytes) ? -1 : mark;
  // Pointers refer to the wrapped document, so a repeated key of the wrapper gets the root pointer.
  const inWrapper = isUnwrapped(content)
    ? document.losses.repeatedKeys.map((repeat) => ({ ...repeat, pointer: '' }))
    : [];
  const inContent = losses.repeatedKeys.map((repeat) => ({
    ...repeat,
    firstStart: content.toInput(repeat.firstStart),
    span: toInputSpan(content, repeat.span),
  }));
  return {
    repeatedKeys: [...inWrapper, ...inContent],
    inexactNumbers: losses.inexactNumbers.map((number) => ({
      ...number,
      span: toInputSpan(content, number.span),
    })),
    undecodable:
      undecodable === -1 ? undefined : { start: span.start + undecodable, end: span.start + undecodable + 1 },
    surrounding: document.surrounding,
    hasLinePrefixes: source.json !== source.text,
    positionAt: (offset) => source.lines.positionAt(offset),
    privateValueAt,
  };
}

function toProblems(content: Content, checks: readonly Check[]): Problem[] {
  const listed = checks.flatMap((check) => check.violations.map((violation) => ({ check, violation })));
  if (listed.length === 0) return [];
  const locate = createLocator(
    content,
    listed.flatMap(({ violation }) => (violation.span ? [] : [violation.at])),
  );
  const problems = listed.map(({ check, violation: { at, message, span } }): Problem => {
    const found = span ? { pointer: at, span } : locate(at);
    const place = toPlace(content.document.source, found.span);
    return { rule: check.id, severity: check.severity, message, pointer: found.pointer, target: at, place };
  });
  const rank = ({ severity }: Problem): number => LEVELS.indexOf(severity);
  return problems.toSorted((a, b) => rank(a) - rank(b) || a.place.offset - b.place.offset);
}

type Mask = (text: string) => string;

const maskPointer = (pointer: string, mask: Mask): string => toPointer(toPath(pointer).map(mask));

const maskProblem = (problem: Problem, mask: Mask): Problem => ({
  ...problem,
  message: mask(problem.message),
  pointer: maskPointer(problem.pointer, mask),
  target: maskPointer(problem.target, mask),
});

const maskCheck = (check: Check, mask: Mask): Check => ({
  ...check,
  description: mask(check.description),
  reason: check.reason && mask(check.reason),
  violations: check.violations.map((violation) => ({
    ...violation,
    at: maskPointer(violation.at, mask),
    message: mask(violation.message),
  })),
});

function decideVerdict(kind: Kind | undefined, problems: readonly Problem[]): Verdict {
  if (!kind) return 'unrecognised';
  const worst = problems[0]?.severity;
  return worst === 'error' ? 'invalid' : worst === 'warning' ? 'inconsistent' : 'consistent';
}

export function toUnreadableProblem(
  { rule, message, broken }: UnreadableDocument,
  catalogue: Catalogue,
): Problem {
  const offset = broken?.piece.fault.offset ?? 0;
  const place = broken
    ? toPlace(broken.source, { start: offset, end: Math.min(offset + 1, broken.source.text.length) })
    : START;
  return {
    rule,
    severity: 'error',
    message: maskCredentials(catalogue.withHint(message, broken?.source.text)),
    pointer: '',
    target: '',
    place,
  };
}

function examineUnreadable(document: IdentifiedDocument, parsed: UnreadableDocument, catalogue: Catalogue) {
  const problem = toUnreadableProblem(parsed, catalogue);
  const violations = [{ at: '', message: problem.message }];
  return {
    variant: null,
    verdict: 'unreadable' as const,
    checks: [{ ...UNREADABLE_RULES[parsed.rule], status: 'failed' as const, violations, omitted: 0 }],
    problems: [problem],
    scope: buildPrivacyScope(document, [''], catalogue),
    privateValues: [],
    privacyWarnings: [],
  };
}

function examineReadable(
  document: IdentifiedDocument,
  content: Content,
  evidence: unknown,
  catalogue: Catalogue,
) {
  const { kind, definition, basis, provenance } = document;
  const { value, wrapper, losses } = content;
  const checker = new DocumentChecker(provenance, losses);
  if (wrapper?.fault) {
    const message = `${formatPointer(wrapper.pointer)} should hold JSON, but does not. ${wrapper.fault}`;
    checker.reject({ at: wrapper.pointer, message });
  } else kind?.validator.validate(value, checker, evidence);

  // No schema saw the values that a repeated key hides.
  const unvouched = losses.repeatedKeys.length > 0 ? [''] : checker.unvouchedParts(value);
  const scope = buildPrivacyScope(document, unvouched, catalogue);
  const privateValues = findSensitive(content, scope);
  const mask = (text: string): string => maskCredentials(scope.maskPrivateTexts?.(text) ?? text);
  // Keys stay in these two, so that a problem's pointer still finds its value. The finished messages are masked too.
  const inValues = (values: SensitiveValue[]) => values.filter(({ maskedKey }) => maskedKey === undefined);
  const withoutPrivate = lazily(() => withhold(content, inValues(privateValues), 'removed'));
  const shown = lazily(() =>
    withhold(
      content,
      inValues([...privateValues, ...findCredentials(content, scope.maskPrivateTexts)]),
      'removed',
    ),
  );

  // Built-in rules may quote a value that only a user's schema makes private. A second run without those values
  // shows which messages are safe.
  const privateByUser = definition ? [] : inValues(privateValues).filter(({ field }) => field.isFromSchema);
  if (privateByUser.length > 0) {
    const redactedChecker = new DocumentChecker({ removed: [OTHER_SCHEMA_FIELD] }, losses);
    kind?.validator.validate(replaceValues(value, privateByUser, REMOVED), redactedChecker, evidence);
    checker.keepMessagesOf(redactedChecker);
  }
  const reading = buildReading(content, kind, createPrivateValueFinder(content, privateValues, scope));
  checker.rules(readingRules, () => reading);

  const checks = checker.finish(shown);
  const problems = toProblems(content, checks).map((problem) => maskProblem(problem, mask));
  const isUnsure = basis === undefined || basis === 'partial';
  const address = readSchemaAddress(value);
  // A common format names its own published schema.
  const isOwnFormat =
    basis === 'tag' || basis === 'shape' || (document.detected?.match === 'common' && isOnWeb(address));
  const missingSchema =
    (address && !isOwnFormat && !document.namesOpenSchema && mask(readSchemaAddress(withoutPrivate()))) ||
    undefined;
  const variant = kind?.validator.variant?.(
    privateByUser.length > 0 ? withoutPrivate() : value,
    wrapper !== undefined,
  );
  return {
    variant: typeof variant === 'string' ? maskCredentials(variant) : null,
    verdict: decideVerdict(kind, problems),
    checks: checks.map((check) => maskCheck(check, mask)),
    problems,
    scope,
    privateValues,
    privacyWarnings: [
      ...describePrivacyGaps(document, scope, missingSchema),
      ...problems.flatMap(({ rule, message }) =>
        rule === MISSED_PRIVATE_PATH ? `${message} What is there may be included.` : [],
      ),
    ],
    nearestKind: basis === undefined ? mask(catalogue.describeNearest(withoutPrivate())) : undefined,
    missingSchema: isUnsure ? missingSchema : undefined,
  };
}

export function examine(
  document: IdentifiedDocument,
  gathered: Gathered<unknown>,
  catalogue: Catalogue,
): InspectedDocument {
  const { parsed, content, provenance, definition, defines } = document;
  const examination = parsed.isReadable
    ? examineReadable(document, content ?? toContent(parsed), gathered.evidence, catalogue)
    : examineUnreadable(document, parsed, catalogue);
  return {
    ...document,
    ...examination,
    gathered,
    companions: [...(gathered.partners ?? []), ...(definition?.sources ?? defines?.sources.slice(1) ?? [])],
    removedLabels: catalogue.describeRemovedFields(provenance, definition?.kind),
    withEvidence:
      document.kind?.id === KNOWN_FAILURES_KIND
        ? (evidence) => examine(document, { evidence }, catalogue)
        : undefined,
  };
}
