import type { ParsedDocument } from '../intake/documents.ts';
import { memoise } from '../lib/memo.ts';
import { baseName, folderName, sortByPath } from '../lib/paths.ts';
import type { Definition } from '../model/kind.ts';
import type { ReadDocument } from './inspected.ts';
import { getOutline } from './outline.ts';

export const getParsedValue = ({ parsed }: Pick<ReadDocument, 'parsed'>): unknown =>
  parsed.isReadable ? parsed.value : undefined;

export const isOnWeb = (address: string): boolean => /^https?:/i.test(address);

const normalisePath = (path: string): string =>
  Object.assign(new URL('file:///'), { pathname: path }).pathname;

/** When the user chooses a schema for one document, other documents of this shape get the schema too. */
interface RequiredShape {
  definition: Definition;
  isList: boolean;
  keys: readonly string[];
}

export function getRequiredShape(definition: Definition, chosenFor: ReadDocument): RequiredShape {
  const { keys: present, isList } = getOutline(chosenFor);
  const needed = definition.neededKeys.filter((key) => present.includes(key));
  // Falls back on the document's keys, since a schema that requires none would match any JSON.
  return { definition, isList, keys: needed.length > 0 ? needed : present };
}

export function hasRequiredShape(document: ReadDocument, shape: RequiredShape): boolean {
  const { keys, isList } = getOutline(document);
  if (isList !== shape.isList || shape.keys.length === 0) return false;
  return shape.keys.every((key) => keys.includes(key));
}

/** The results of `detect` are cached, so that opening a file parses no other file again. */
const getDetector = memoise(({ detect }: Definition) =>
  memoise((parsed: ParsedDocument) => detect?.fits(getParsedValue({ parsed })) ?? true),
);

/** True if the schema's `detect` fits the document, or the schema has no `detect`. */
const mayApply = (definition: Definition, { parsed }: ReadDocument): boolean =>
  getDetector(definition)(parsed);

/** The open schemas, with look-ups for the one that applies to a document. */
export class OpenSchemas {
  /** The `--schema` files that can apply by themselves, in their order. */
  readonly #defaults: readonly Definition[];
  readonly #byId: Map<string | undefined, Definition>;
  /** Sorted by path, so that the order of opening does not matter. */
  readonly #sorted: readonly Definition[];
  readonly #shapes: readonly RequiredShape[];

  constructor(definitions: readonly Definition[], documents: readonly ReadDocument[]) {
    this.#byId = new Map(definitions.map((definition) => [definition.sources[0], definition]));
    this.#sorted = sortByPath(definitions);
    const given = documents.flatMap(
      ({ id, choices }) => (choices.isDefaultSchema && this.#byId.get(id)) || [],
    );
    const referred = new Set(given.flatMap(({ sources }) => sources.slice(1)));
    this.#defaults = given.filter(
      ({ detect, sources }, index) => index === 0 || detect || !referred.has(sources[0]),
    );
    const shapes = documents.flatMap((document) => {
      const chosen = this.#byId.get(document.choices.schema);
      const shape = chosen && getRequiredShape(chosen, document);
      return shape ? [[JSON.stringify([shape.keys, shape.isList, chosen.sources]), shape] as const] : [];
    });
    // The most specific schema is tried first.
    this.#shapes = [...new Map(shapes).values()].toSorted((a, b) => b.keys.length - a.keys.length);
  }

  findById(ids: readonly (string | undefined)[] = []): Definition | undefined {
    return this.#byId.get(ids.find((id) => this.#byId.has(id)));
  }

  findDefault(document: ReadDocument): Definition | undefined {
    return this.#defaults.find((definition) => mayApply(definition, document));
  }

  /** The schema whose `detect` fits. If several fit, the schema that tests the most paths wins. */
  findDetecting(document: ReadDocument): Definition | undefined {
    return this.#sorted
      .filter((definition) => definition.detect && mayApply(definition, document))
      .toSorted((a, b) => (b.detect?.pathCount ?? 0) - (a.detect?.pathCount ?? 0))[0];
  }

  findNamed(document: ReadDocument): Definition | undefined {
    const address = getOutline(document).schemaAddress;
    if (!address) return undefined;
    const byId = this.#sorted.filter((schema) => schema.address === address);
    // Many schemas are called schema.json, so the same file name is no match if the two web addresses differ.
    const hasFileName = (schema: Definition): boolean =>
      baseName(schema.path) === baseName(address) && !(isOnWeb(address) && isOnWeb(schema.address));
    const named = byId.length > 0 ? byId : this.#sorted.filter(hasFileName);
    const resolved = normalisePath(folderName(document.path) + address);
    return (
      named.find(({ path }) => normalisePath(path) === resolved) ??
      // Each night's folder may hold that night's copy of the schema.
      named.find(({ path }) => folderName(path) === folderName(document.path)) ??
      named[0]
    );
  }

  /** A schema that the user chose for a document of the same shape, unless another schema fits equally well. */
  findChosenForSameShape(document: ReadDocument): Definition | undefined {
    const fitting = this.#shapes.filter(
      (shape) => hasRequiredShape(document, shape) && mayApply(shape.definition, document),
    );
    const best = fitting
      .filter(({ keys }) => keys.length === fitting[0]?.keys.length)
      .map((shape) => shape.definition);
    return new Set(best.map(({ title }) => title)).size === 1 ? sortByPath(best)[0] : undefined;
  }
}
