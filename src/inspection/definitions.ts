import type { Definition } from '../model/kind.ts';
import { groupBy } from '../lib/lists.ts';
import { folderOf } from '../lib/paths.ts';
import type { OpenDocument } from '../model/evidence.ts';
import type { IdentifiedDocument } from './inspected.ts';

/** Makes kinds of the documents that define one, and gives them to documents that have none. */
export class Definitions {
  #definers: readonly IdentifiedDocument[] = [];
  #byId = new Map<string, Definition>();
  readonly #applied = new WeakMap<IdentifiedDocument, IdentifiedDocument>();

  /** The definitions stay the same objects until a defining document changes, so nothing is checked twice. */
  async update(
    documents: readonly IdentifiedDocument[],
    toOpen: (document: IdentifiedDocument) => OpenDocument | undefined,
  ): Promise<void> {
    const definers = documents.filter(({ kind }) => kind?.define);
    if (
      definers.length === this.#definers.length &&
      definers.every((own, index) => own === this.#definers[index])
    )
      return;
    const byId = new Map<string, Definition>();
    for (const [kind, own] of groupBy(definers, (document) => document.kind))
      for (const [id, definition] of (await kind?.define?.(
        own.flatMap((document) => toOpen(document) ?? []),
      )) ?? [])
        byId.set(id, definition);
    [this.#definers, this.#byId] = [definers, byId];
  }

  #definitionFor({ choices, content, path }: IdentifiedDocument): Definition | undefined {
    const general = this.#definers.find((own) => own.choices.appliesToAll);
    const chosen = [choices.partner, general?.id, ...(choices.formerPartners ?? [])].find((id) =>
      this.#byId.has(id ?? ''),
    );
    if (chosen) return this.#byId.get(chosen);
    // Each night's folder may hold that night's copy of the schema.
    const named = this.#definers.filter(({ id }) => this.#byId.get(id)?.isNamedBy(content?.value));
    return this.#byId.get(
      (named.find((own) => folderOf(own.path) === folderOf(path)) ?? named.at(-1))?.id ?? '',
    );
  }

  /** The document with the kind that is defined for it, or with the one that it defines. */
  apply(document: IdentifiedDocument): IdentifiedDocument {
    const defines = this.#byId.get(document.id);
    const isFree = document.content && !document.kind && document.choices.kind === undefined;
    const definition = isFree ? this.#definitionFor(document) : undefined;
    if (!defines && !definition) return document;
    const known = this.#applied.get(document);
    if (known && known.definition === definition && known.defines === defines) return known;
    const kind = document.kind ?? (definition?.obstacle ? undefined : definition?.kind);
    const applied = { ...document, kind, definition, defines };
    this.#applied.set(document, applied);
    return applied;
  }
}
