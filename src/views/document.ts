import { type Digest, digestOf } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { type Audience, contextOf, kindLabel, sectionsOf, valueFor } from '../inspection/present.ts';
import { getOrMake, lazily } from '../lib/memo.ts';
import type { Subject } from '../model/outcome.ts';
import type { Fact } from '../model/overview.ts';
import type { Section } from '../model/section.ts';
import type { Page } from './page.ts';

/** A document's page, with what the pages about several documents take from it. Each part is made when first read. */
export interface DocumentPage extends Page {
  document: InspectedDocument;
  audience: Audience;
  digest: Digest;
  /** The value as this page's audience may see it. */
  readonly value: unknown;
  readonly gridSubjects: readonly Subject[];
  readonly facts: readonly Fact[];
}

export function documentPage(document: InspectedDocument, audience: Audience): DocumentPage {
  const overview = document.kind?.renderer.overview;
  const given = () => [valueFor(document, audience), contextOf(document)] as const;
  const gridSubjects = lazily(() => [...(overview?.grid?.subjects(...given()) ?? [])]);
  const facts = lazily(() => overview?.facts(...given()) ?? []);
  const digest = digestOf(document, audience);
  // The sections last as long as the parsed value, which a large set lets go of.
  const sections = new WeakMap<object, Section[]>();
  return {
    document,
    audience,
    digest,
    label: kindLabel(document),
    get summary() {
      return digest.summary();
    },
    get value() {
      return valueFor(document, audience);
    },
    get sections() {
      const root = document.content?.value;
      return getOrMake(sections, typeof root === 'object' && root ? root : document, () =>
        sectionsOf(document, audience),
      );
    },
    get gridSubjects() {
      return gridSubjects();
    },
    get facts() {
      return facts();
    },
  };
}
