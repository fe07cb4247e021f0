import { findContentDoubts } from '../history/doubts.ts';
import { NOTHING_KNOWN } from '../history/known-failures.ts';
import { type Digest, getDigest } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { describeKind } from '../inspection/describe.ts';
import { type Audience, readReport, buildSections, getVisibleValue } from '../inspection/present.ts';
import { getOrCreate } from '../lib/memo.ts';
import type { Acceptance } from '../model/known-failure.ts';
import type { Summary } from '../model/outcome.ts';
import type { Subject } from '../model/report.ts';
import type { Fact } from '../model/overview.ts';
import type { Section } from '../model/section.ts';
import { worstTone } from '../model/tones.ts';
import { withKnownFailures, withKnownRows } from './known-rows.ts';
import type { Page } from './page.ts';

/** A document's page, with what the pages about several documents take from it. Each part is made when first read. */
export class DocumentPage implements Page {
  readonly digest: Digest;

  #summary: Summary | undefined;
  #facts: readonly Fact[] | undefined;
  /** The sections last as long as the parsed value, which a large set lets go of. */
  #sections: WeakMap<object, Section[]> | undefined;

  constructor(
    readonly document: InspectedDocument,
    readonly audience: Audience,
    private readonly known = NOTHING_KNOWN,
  ) {
    this.digest = getDigest(document, audience);
  }

  get label(): string {
    return describeKind(this.document);
  }

  /** Its known failures, by their rows among its subjects. */
  get accepted(): ReadonlyMap<number, Acceptance> {
    return this.known.acceptedIn(this.document);
  }

  get summary(): Summary {
    return (this.#summary ??= this.#summarise());
  }

  /** The page has the doubts that `check` has of this document alone. */
  #summarise(): Summary {
    const { document, digest, accepted } = this;
    const summary =
      accepted.size > 0
        ? withKnownFailures(digest.summary(), document, digest.run().subjects, accepted)
        : digest.summary();
    // A label may name the user's folders, which the export of one document must not.
    const doubts = findContentDoubts([{ ...document, label: document.name }], [], () => digest);
    return doubts.length > 0 ? { ...summary, doubts, mark: worstTone([summary.mark, 'warn']) } : summary;
  }

  /** The value as this page's audience may see it. */
  get value(): unknown {
    return getVisibleValue(this.document, this.audience);
  }

  get sections(): Section[] {
    const root = this.document.content?.value;
    const key = typeof root === 'object' && root ? root : this;
    return getOrCreate((this.#sections ??= new WeakMap()), key, () => {
      const sections = buildSections(this.document, this.audience);
      return this.accepted.size > 0
        ? withKnownRows(sections, this.digest.run().subjects, this.accepted)
        : sections;
    });
  }

  get gridSubjects(): readonly Subject[] {
    return readReport(this.document, this.audience).gridSubjects ?? [];
  }

  get facts(): readonly Fact[] {
    return (this.#facts ??= readReport(this.document, this.audience).facts ?? []);
  }
}
