import { remainingSections } from '../renderers/plain.ts';
import type { Headline, RenderContext, Section } from '../model/section.ts';
import { findSensitive, type Disclosure, type Sensitive } from '../privacy/matcher.ts';
import { nonZero, plural, shorten } from '../lib/words.ts';
import { countWhere, sum } from '../lib/lists.ts';
import type { Severity } from '../model/rule.ts';
import { describeNearMiss } from './detect.ts';
import type { InspectedDocument } from './inspected.ts';
import { shownValue } from '../privacy/withhold.ts';

const HEADLINE_LENGTH = 400;

/** Who will see the result: the reader, on the page, or whoever gets an export. */
export type Audience = 'page' | Disclosure;

export function withheldFrom(
  { subject, scope, secrets }: InspectedDocument,
  audience: Audience,
): Sensitive[] {
  if (audience === 'page') return secrets.filter(({ field }) => !field.shownOnPage);
  const verbatim = audience.verbatim ? [] : findSensitive(subject?.value, scope, 'verbatim');
  if (!audience.private) return [...secrets, ...verbatim];
  const disclosed = new Set(secrets.map(({ pointer }) => pointer));
  return verbatim.filter(({ pointer }) => !disclosed.has(pointer));
}

function valueFor(inspected: InspectedDocument, audience: Audience): unknown {
  const { subject } = inspected;
  return (
    subject &&
    shownValue(subject, withheldFrom(inspected, audience), audience === 'page' ? 'masked' : 'removed')
  );
}

function fullHeadline(inspected: InspectedDocument, audience: Audience): Headline {
  const { kind, document, label: title, context } = inspected;
  if (kind) return kind.renderer.headline(valueFor(inspected, audience), context);
  if (!document.isReadable) {
    return {
      title,
      summary: document.rule === 'json/limit' ? 'Too large to read' : 'Not readable as JSON',
      tone: 'neutral',
    };
  }
  const nearMiss = describeNearMiss(document.value) ?? 'It has none of the keys that the known kinds have.';
  return { title, summary: 'JSON, but no known kind of report', tone: 'neutral', caveats: [nearMiss] };
}

export function headlineOf(inspected: InspectedDocument, audience: Audience): Headline {
  const { title, summary, caveats = [], ...rest } = fullHeadline(inspected, audience);
  const clip = (text: string): string => shorten(text, HEADLINE_LENGTH);
  return { ...rest, title: clip(title), summary: clip(summary), caveats: caveats.map(clip) };
}

export function sectionsOf(
  inspected: InspectedDocument,
  audience: Audience,
  context: RenderContext = inspected.context,
): Section[] {
  const value = valueFor(inspected, audience);
  const sections = inspected.kind?.renderer.sections(value, context) ?? [];
  return [...sections, ...remainingSections(value, sections)];
}

/** Listed or not. */
export function countProblems({ checks }: InspectedDocument, severity?: Severity): number {
  return sum(
    checks.map((check) =>
      severity && check.severity !== severity ? 0 : check.findings.length + check.omitted,
    ),
  );
}

export function omittedProblems({ checks }: InspectedDocument): number {
  return sum(checks.map(({ omitted }) => omitted));
}

export function omissionNote(inspected: InspectedDocument): string[] {
  const omitted = omittedProblems(inspected);
  return omitted > 0 ? [`${plural(omitted, 'more problem is', 'more problems are')} not listed.`] : [];
}

/** "2 warnings", or "14 checks passed, 3 skipped, 1 note". */
export function describeChecks(inspected: InspectedDocument): string {
  const { checks, verdict } = inspected;
  const problems = (['error', 'warning', 'note'] as const).flatMap((severity) => {
    const count = countProblems(inspected, severity);
    return count > 0 ? [plural(count, severity)] : [];
  });
  const count = (outcome: string): number => countWhere(checks, (check) => check.outcome === outcome);
  const crashed = nonZero([[count('crashed'), 'could not run']]);
  if (verdict === 'unrecognised') return ['No kind to check it against', ...problems].join(', ');
  if (verdict !== 'consistent') return [...problems, ...crashed].join(', ');
  return [
    `${plural(count('passed'), 'check')} passed`,
    ...nonZero([[count('skipped'), 'skipped']]),
    ...crashed,
    ...problems,
  ].join(', ');
}

export function kindLabel({ kind, variant, verdict }: InspectedDocument): string {
  if (!kind) return verdict === 'unreadable' ? 'Unreadable text' : 'Unrecognised JSON';
  return variant === null ? kind.label : `${kind.label} · ${shorten(variant, 60)}`;
}
