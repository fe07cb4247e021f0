import { toContent } from '../intake/content.ts';
import { getDocumentBytes } from '../intake/documents.ts';
import { areEqual, asObject } from '../lib/json.ts';
import { getOrCreate } from '../lib/memo.ts';
import type { Definition, Kind, ListedKind, SchemaSource } from '../model/kind.ts';
import { decideKind } from './decide-kind.ts';
import type { Decision, IdentifiedDocument, ReadDocument, SchemaPrivacy } from './inspected.ts';
import { OpenSchemas, getParsedValue } from './open-schemas.ts';
import { getOutline } from './outline.ts';
import { collectSchemaPrivacy } from './schema-privacy.ts';

function checkSizeLimit({ parsed }: ReadDocument, kind: Kind | undefined): string | undefined {
  const limit = kind?.validator.limit;
  if (!limit || !parsed.isReadable || getDocumentBytes(parsed).length <= limit.bytes) return undefined;
  return `${limit.noun} may have at most ${limit.bytes / 1024 / 1024} MB, and this one is past that limit.`;
}

function toSchemaSource(document: ReadDocument): SchemaSource {
  const { id, path, detected } = document;
  const isReport = detected && detected.match !== 'partial' && !detected.kind.define;
  return {
    id,
    path,
    value: getParsedValue(document),
    reportLabel: isReport ? detected.kind.label : undefined,
  };
}

type Context = Pick<IdentifiedDocument, 'defines' | 'privacy' | 'namesOpenSchema'>;

function withDecision(document: ReadDocument, decision: Decision, context: Context): IdentifiedDocument {
  const { parsed } = document;
  const message = checkSizeLimit(document, decision.kind);
  if (message) {
    const refused = { isReadable: false, rule: 'json/limit', message } as const;
    return { ...document, ...context, parsed: refused, content: undefined };
  }
  const content = parsed.isReadable
    ? toContent(parsed, decision.kind?.validator.wrapperKey?.(asObject(parsed.value)))
    : undefined;
  return { ...document, ...decision, ...context, content };
}

/** Gives the open documents their kinds. An unchanged document stays the same object, so it is not checked again. */
export class Identifier {
  readonly #loaded = new Map<ListedKind, Kind>();
  readonly #identified = new WeakMap<
    ReadDocument,
    { dependencies: unknown[]; document: IdentifiedDocument }
  >();
  #schemaDocuments: readonly ReadDocument[] = [];
  #definitions: readonly Definition[] = [];
  #privacy: SchemaPrivacy = { fields: [], texts: [], gaps: [], hasSchemas: false };

  constructor(private readonly kinds: readonly ListedKind[]) {}

  /** True if the document may change the kinds or the private fields of other documents. */
  mayBeSchema(document: ReadDocument): boolean {
    return decideKind(document, this.kinds).kind?.define !== undefined || getOutline(document).hasExtension;
  }

  async #load(listed: ListedKind | undefined, variant?: string | null): Promise<Kind | undefined> {
    if (!listed || !('load' in listed)) return listed;
    const { id, label, load } = listed;
    const parts = await load(variant);
    return getOrCreate(this.#loaded, listed, () => ({ id, label, ...parts }));
  }

  async #define(documents: readonly ReadDocument[]): Promise<readonly Definition[]> {
    const schemaKind = await this.#load(this.kinds.find(({ define }) => define));
    const schemas = documents.filter(
      (document) => decideKind(document, this.kinds).kind?.define && !checkSizeLimit(document, schemaKind),
    );
    const known = this.#schemaDocuments;
    if (schemas.length !== known.length || schemas.some((schema, index) => schema !== known[index])) {
      this.#definitions = (await schemaKind?.define?.(schemas.map(toSchemaSource))) ?? [];
      this.#schemaDocuments = schemas;
    }
    return this.#definitions;
  }

  async identify(documents: readonly ReadDocument[]): Promise<IdentifiedDocument[]> {
    const schemas = new OpenSchemas(await this.#define(documents), documents);
    const found = collectSchemaPrivacy(
      documents.map((document) => ({ ...document, defines: schemas.findById([document.id]) })),
    );
    const privacy = (this.#privacy = areEqual(found, this.#privacy) ? this.#privacy : found);
    const identified: IdentifiedDocument[] = [];
    for (const document of documents) {
      const { id, detected } = document;
      const defines = schemas.findById([id]);
      const listed = decideKind(document, this.kinds, defines ? undefined : schemas);
      const kind = await this.#load(
        listed.kind,
        listed.kind === detected?.kind ? detected?.variant : undefined,
      );
      const context = { defines, privacy, namesOpenSchema: schemas.findNamed(document) !== undefined };
      const dependencies = [kind, listed.definition, listed.basis, ...Object.values(context)];
      let known = this.#identified.get(document);
      if (!known?.dependencies.every((dependency, index) => dependency === dependencies[index]))
        known = { dependencies, document: withDecision(document, { ...listed, kind }, context) };
      this.#identified.set(document, known);
      identified.push(known.document);
    }
    return identified;
  }
}
