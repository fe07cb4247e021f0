import {
  type ParsedDocument,
  type ParsedInput,
  readInput,
  type UnreadableDocument,
} from '../intake/documents.ts';
import type { GivenFile } from '../intake/file-list.ts';
import { type FileData, getByteLength } from '../lib/bytes.ts';
import { areEqual } from '../lib/json.ts';
import { sum } from '../lib/lists.ts';
import { getOrCreate } from '../lib/memo.ts';
import { baseName, toUniqueNames } from '../lib/paths.ts';
import { documentId, type Input, type Lineage } from '../model/input.ts';
import type { ListedKind } from '../model/kind.ts';
import type { Problem } from '../model/problem.ts';
import { Catalogue } from './catalogue.ts';
import { createEvidenceGatherer } from './evidence.ts';
import { examine, toUnreadableProblem } from './examine.ts';
import { Identifier } from './identifier.ts';
import { computeFingerprint, assignDocumentIds } from './identity.ts';
import type { IdentifiedDocument, InspectedDocument, ReadDocument } from './inspected.ts';

export interface Progress {
  stage: 'reading' | 'checking' | 'repairing' | 'preparing';
  name: string;
  /** It goes from 0 to 1 over all the inputs, where that is known. */
  fraction?: number;
}

export type OnProgress = (progress: Progress) => void;

/** What a new text would do to an input's documents. */
interface EditPreview {
  /** The input's documents as they are now, for the new text's documents to take their ids from. */
  lineage: Lineage;
  /** The syntax error, if the new text cannot be read where the present one can. */
  fault?: Problem;
}

/** In milliseconds. Progress is throttled because each update redraws the page. */
const PROGRESS_INTERVAL = 100;

/** A set of more bytes than this, in more inputs, does not keep its documents parsed. */
const LARGE_SET = { bytes: 16 * 1024 * 1024, inputs: 8 };

type Gather = ReturnType<typeof createEvidenceGatherer>;

interface InspectorOptions {
  kinds: readonly ListedKind[];
  /** Takes what later pages will need of a document of a large set, while that is still parsed. */
  keep?: (document: InspectedDocument) => unknown;
}

export type Inspector = ReturnType<typeof createInspector>;

/** The whole pipeline for some kinds. It keeps its work, so opening one more input repeats none for the others. */
export function createInspector({ kinds, keep = () => {} }: InspectorOptions) {
  const catalogue = new Catalogue(kinds);
  const identifier = new Identifier(kinds);
  const parsedInputs = new WeakMap<FileData, Promise<ParsedInput>>();
  const fingerprints = new WeakMap<ParsedDocument, number>();
  const readDocuments = new WeakMap<ParsedDocument, ReadDocument>();
  const inspected = new WeakMap<IdentifiedDocument, InspectedDocument>();
  let plainTables: InspectedDocument['plainTables'];

  const read = (content: FileData, refusal?: Input['refusal']): Promise<ParsedInput> =>
    getOrCreate(parsedInputs, content, async (): Promise<ParsedInput> =>
      refusal ? { documents: [{ isReadable: false, ...refusal }] } : readInput(content, catalogue),
    );
  const fingerprint = (parsed: ParsedDocument): number =>
    getOrCreate(fingerprints, parsed, () => computeFingerprint(parsed));

  /** Only JSON can be repaired. */
  const brokenAt = async (content: FileData, offset: number): Promise<UnreadableDocument['broken']> =>
    (await read(content)).documents
      .flatMap((parsed) => (parsed.isReadable ? [] : (parsed.broken ?? [])))
      .find(({ piece }) => piece.fault.offset === offset && !piece.syntax);

  /** @param inputLabel the shortest name that tells the input from the others */
  async function documentsOf(input: Input, inputLabel: string): Promise<ReadDocument[]> {
    const { documents } = await read(input.content, input.refusal);
    const { path, origin = { arrival: 0 }, provenance: { repairedIds, ...common } = {} } = input;
    const present = input.lineage && assignDocumentIds(input, documents.map(fingerprint)).present;
    return documents.flatMap((parsed, index) => {
      const id = present?.[index]?.id ?? documentId(input.id, index);
      const choices = input.choices?.[id] ?? {};
      if (choices.isClosed) return [];
      const ordinal = documents.length > 1 ? ` #${index + 1}` : '';
      const label = inputLabel + ordinal;
      const provenance = repairedIds?.includes(id) ? { ...common, isRepaired: true } : common;
      const editMemory = input.editMemory?.[id] ?? {};
      const linkData = (id === documentId(input.id, 0) && input.linkData) || {};
      const given = { id, path, label, origin, choices, editMemory, linkData, provenance };
      const known = readDocuments.get(parsed);
      const keys = Object.keys(given) as (keyof typeof given)[];
      if (known && keys.every((key) => areEqual(known[key], given[key]))) return [known];

      const detected = parsed.isReadable ? catalogue.detect(parsed.value) : undefined;
      const document = { ...given, index, ordinal, name: baseName(path) + ordinal, parsed, detected };
      readDocuments.set(parsed, document);
      return [document];
    });
  }

  const lineageOf = async (input: Input): Promise<Lineage> =>
    assignDocumentIds(input, (await read(input.content)).documents.map(fingerprint));

  async function check(document: IdentifiedDocument, gather: Gather): Promise<InspectedDocument> {
    const gathered = await gather(document);
    let result = inspected.get(document);
    if (!result || !areEqual(result.gathered, gathered)) result = examine(document, gathered, catalogue);
    if (result.content && (!result.kind || result.definition))
      result.plainTables = plainTables ??= await import('../renderers/shape/sections.ts');
    inspected.set(document, result);
    return result;
  }

  /**
   * Checks an input by the schemas that are read so far, so that it can be let go at once. If a later schema or other
   * evidence changes that result, it is only parsed again.
   */
  async function checkEarly(
    documents: readonly ReadDocument[],
    schemas: readonly ReadDocument[],
  ): Promise<void> {
    const identified = (await identifier.identify([...schemas, ...documents])).slice(schemas.length);
    const gather = createEvidenceGatherer(identified, catalogue);
    for (const document of identified) keep(await check(document, gather));
  }

  return {
    kinds,
    recogniser: catalogue,
    read,
    lookInto: async (files: readonly GivenFile[], isLastResort: boolean) =>
      (await import('../intake/look-into.ts')).lookInto(files, isLastResort, catalogue),

    /** It takes all open inputs at once, because one can be evidence for another. */
    async inspect(inputs: readonly Input[], onProgress?: OnProgress): Promise<InspectedDocument[]> {
      let last = { stage: '', time: 0 };
      const sendProgress = (stage: Progress['stage'], path: string, fraction: number): void => {
        if (stage === last.stage && performance.now() - last.time < PROGRESS_INTERVAL) return;
        last = { stage, time: performance.now() };
        onProgress?.({ stage, name: baseName(path), fraction });
      };
      const names = toUniqueNames(inputs.map(({ path }) => path));
      const isLarge =
        inputs.length > LARGE_SET.inputs &&
        sum(inputs.map(({ content }) => getByteLength(content))) > LARGE_SET.bytes;
      const readingShare = isLarge ? 0.95 : 0.65;
      // The smallest come first, since the schemas are among those.
      const bySize = [...inputs.entries()].toSorted(([, a], [, b]) =>
        isLarge ? getByteLength(a.content) - getByteLength(b.content) : 0,
      );
      const opened = inputs.map((): ReadDocument[] => []);
      const schemas = inputs.map((): ReadDocument[] => []);
      for (const [done, [index, input]] of bySize.entries()) {
        sendProgress('reading', input.path, (readingShare * (done + 1)) / (inputs.length + 1));
        const isNew = !parsedInputs.has(input.content);
        const ofInput = (opened[index] = await documentsOf(input, names[index] ?? ''));
        if (!isLarge) continue;
        schemas[index] = ofInput.filter((document) => identifier.mayBeSchema(document));
        const { release } = await read(input.content, input.refusal);
        if (!isNew || !release || schemas[index].length > 0) continue;
        await checkEarly(ofInput, schemas.flat());
        release();
      }

      const documents = await identifier.identify(opened.flat());
      const gather = createEvidenceGatherer(documents, catalogue);
      const results: InspectedDocument[] = [];
      for (const document of documents) {
        sendProgress(
          'checking',
          document.path,
          readingShare + ((1 - readingShare) * results.length) / documents.length,
        );
        const result = await check(document, gather);
        if (isLarge) keep(result);
        results.push(result);
      }
      return results;
    },

    async previewEdit(input: Input, content: FileData): Promise<EditPreview> {
      const [before, after] = [(await read(input.content)).documents, (await read(content)).documents];
      const lineage = await lineageOf(input);
      const isBroken = (document: ParsedDocument): document is UnreadableDocument => !document.isReadable;
      const [wasBroken, broken] = [before.filter(isBroken), after.filter(isBroken)];
      const [wasReadable, readable] = [before.length - wasBroken.length, after.length - broken.length];
      if (wasReadable === 0 || (readable >= wasReadable && broken.length <= wasBroken.length))
        return { lineage };
      const known = new Set(wasBroken.map(fingerprint));
      const newlyBroken = broken.find((document) => !known.has(fingerprint(document)));
      return { lineage, fault: newlyBroken && toUnreadableProblem(newlyBroken, catalogue) };
    },

    async canRepair(content: FileData, offset: number): Promise<boolean> {
      const broken = await brokenAt(content, offset);
      return (
        broken !== undefined &&
        (await import('../intake/repair.ts')).mayBeRepaired(broken.source, broken.piece)
      );
    },

    /** Mends the document whose syntax error is at this offset of an input's newest text, if that can be done. */
    async repair(input: Input, content: FileData, offset: number) {
      const broken = await brokenAt(content, offset);
      const text = broken && (await import('../intake/repair.ts')).repair(broken.source, broken.piece);
      if (text === undefined) return undefined;
      const [before, after] = [(await read(content)).documents, (await read(new Blob([text]))).documents];
      // One broken document may turn out to be several, which then stand where it stood.
      const first = before.findIndex((parsed) => !parsed.isReadable && parsed.broken === broken);
      const { present } = assignDocumentIds(
        { ...input, lineage: await lineageOf(input) },
        after.map(fingerprint),
      );
      const repaired = present.slice(first, first + Math.max(1, after.length - before.length + 1));
      return { text, repairedIds: repaired.map(({ id }) => id) };
    },
  };
}
