import type { InspectedDocument } from '../inspection/inspected.ts';
import {
  contextOf,
  kindLabel,
  sectionsOf,
  subjectsFor,
  summaryOf,
  valueFor,
  withheldFrom,
  type Audience,
} from '../inspection/present.ts';
import { lazily } from '../lib/memo.ts';
import { byName, type Subject } from '../model/outcome.ts';
import type { Fact } from '../model/overview.ts';
import type { Section } from '../model/section.ts';
import type { Page } from './page.ts';

/** A document's page, with what the pages about several documents take from it. Each part is made when first read. */
export interface DocumentPage extends Page {
  document: InspectedDocument;
  /** The value as this page's audience may see it. */
  value: unknown;
  /** The subjects by their unredacted names. These keys match subjects across runs, and must never be shown. */
  readonly subjects: ReadonlyMap<string, Subject>;
  readonly gridSubjects: ReadonlyMap<string, Subject>;
  readonly facts: readonly Fact[];
  readonly tallies: readonly Section[];
}

export function documentPage(document: InspectedDocument, audience: Audience): DocumentPage {
  const renderer = document.kind?.renderer;
  const [value, context] = [valueFor(document, audience), contextOf(document)];
  const subjects = lazily(() => {
    if (withheldFrom(document, audience).length === 0)
      return byName(renderer?.subjects?.(value, context) ?? []);
    const rows = subjectsFor(document, audience).map(({ wholeName, subject }) => ({
      ...subject,
      name: wholeName,
      subject,
    }));
    return new Map([...byName(rows)].map(([name, { subject }]) => [name, subject]));
  });
  const gridSubjects = lazily(() => byName(renderer?.overview?.grid?.subjects(value, context) ?? []));
  const facts = lazily(() => renderer?.overview?.facts(value, context) ?? []);
  const tallies = lazily(() => renderer?.sections(value, context).filter(({ tally }) => tally) ?? []);
  const sections = lazily(() => sectionsOf(document, audience));
  return {
    document,
    value,
    label: kindLabel(document),
    summary: summaryOf(document, audience),
    get sections() {
      return sections();
    },
    get subjects() {
      return subjects();
    },
    get gridSubjects() {
      return gridSubjects();
    },
    get facts() {
      return facts();
    },
    get tallies() {
      return tallies();
    },
  };
}
