import type { ParsedDocument } from '../intake/documents.ts';
import { getOrCreate } from '../lib/memo.ts';
import { baseName, folderName, sortByPath } from '../lib/paths.ts';
import type { Definition } from '../model/kind.ts';
import type { ReadDocument } from './inspected.ts';
import { getOutline } from './outline.ts';

export const getParsedValue = ({ parsed }: ReadDocument): unknown =>
  parsed.isReadable ? parsed.value : undefined;

export const isOnWeb = (address: string): boolean => /^https?:/i.test(address);

const resolvedPath = (path: string): string =>
  Object.assign(new URL('file:///'), { pathname: path }).pathname;

/** The shape that other documents must have to get a schema that the reader chose for one document. */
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

export function hasRequiredShape(document: ReadDocument, need: RequiredShape): boolean {
  const { keys, isList } = getOutline(document);
  if (isList !== need.isList || need.keys.length === 0) return false;
  return need.keys.every((key) => keys.includes(key));
}

/** The answers are kept, so that opening a file parses no other again. */
const detections = new WeakMap<Definition, WeakMap<ParsedDocument, boolean>>();

/** Whether a schema has no `detect`, or one that fits. */
function mayApply(definition: Definition, document: ReadDocument): boolean {
  const { detect } = definition;
  const known = detect && getOrCreate(detections, definition, () => new WeakMap<ParsedDocument, boolean>());
  return !known || getOrCreate(known, document.parsed, () => detect.fits(getParsedValue(document)));
}

/** The open schemas, with look-ups for the one that applies to a document. */
export class OpenSchemas {
  /** The `--schema` files that can apply by themselves, in their order. */
  readonly #given: readonly Definition[];
  readonly #byId: Map<string | undefined, Definition>;
  /** Sorted by path, so that the order of opening does not matter. */
  readonly #sorted: readonly Definition[];
  readonly #needs: readonly RequiredShape[];

  constructor(definitions: readonly Definition[], documents: readonly ReadDocument[]) {
    this.#byId = new Map(definitions.map((definition) => [definition.sources[0], definition]));
    this.#sorted = sortByPath(definitions);
    const given = documents.flatMap(
      ({ id, choices }) => (choices.isDefaultSchema && this.#byId.get(id)) || [],
    );
    const referred = new Set(given.flatMap(({ sources }) => sources.slice(1)));
    this.#given = given.filter(
      ({ detect, sources }, index) => index === 0 || detect || !referred.has(sources[0]),
    );
    const needs = documents.flatMap((document) => {
      const chosen = this.#byId.get(document.choices.schema);
      const need = chosen && getRequiredShape(chosen, document);
      return need ? [[JSON.stringify([need.keys, need.isList, chosen.sources]), need] as const] : [];
    });
    // The most specific schema is tried first.
    this.#needs = [...new Map(needs).values()].toSorted((a, b) => b.keys.length - a.keys.length);
  }

  firstOf(ids: readonly (string | undefined)[] = []): Definition | undefined {
    return this.#byId.get(ids.find((id) => this.#byId.has(id)));
  }

  givenFor(document: ReadDocument): Definition | undefined {
    return this.#given.find((definition) => mayApply(definition, document));
  }

  /** The schema whose `detect` fits. Of several it is the one that asks the most. */
  detecting(document: ReadDocument): Definition | undefined {
    return this.#sorted
      .filter((definition) => definition.detect && mayApply(definition, document))
      .toSorted((a, b) => (b.detect?.pathCount ?? 0) - (a.detect?.pathCount ?? 0))[0];
  }

  namedBy(document: ReadDocument): Definition | undefined {
    const address = getOutline(document).schemaAddress;
    if (!address) return undefined;
    const byId = this.#sorted.filter((schema) => schema.address === address);
    // Many schemas are called schema.json, so a file's name does not count against another address in its `$id`.
    const hasFileName = (schema: Definition): boolean =>
      baseName(schema.path) === baseName(address) && !(isOnWeb(address) && isOnWeb(schema.address));
    const named = byId.length > 0 ? byId : this.#sorted.filter(hasFileName);
    const resolved = resolvedPath(folderName(document.path) + address);
    return (
      named.find(({ path }) => resolvedPath(path) === resolved) ??
      // Each night's folder may hold that night's copy of the schema.
      named.find(({ path }) => folderName(path) === folderName(document.path)) ??
      named[0]
    );
  }

  /** A schema that the reader chose for another document, if this one has the keys that it needs and no rival fits as well. */
  chosenForLike(document: ReadDocument): Definition | undefined {
    const met = this.#needs.filter(
      (need) => hasRequiredShape(document, need) && mayApply(need.definition, document),
    );
    const best = met.filter(({ keys }) => keys.length === met[0]?.keys.length).map((need) => need.definition);
    return new Set(best.map(({ title }) => title)).size === 1 ? sortByPath(best)[0] : undefined;
  }
}
