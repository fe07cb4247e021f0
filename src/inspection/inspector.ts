import { type ParsedDocument, type ParsedInput, readInput } from '../intake/documents.ts';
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
import { assignDocumentIds, getFingerprint } from './identity.ts';
import type { IdentifiedDocument, InspectedDocument, ReadDocument } from './inspected.ts';

export interface Progress {
  stage: 'reading' | 'checking' | 'repairing' | 'preparing';
  name: string;
  /** From 0 to 1 over all the inputs, if known. */
  fraction?: number;
}

export type OnProgress = (progress: Progress) => void;

/** Passes on at most one update of a stage in 100 ms, because each update redraws the page. */
function throttleProgress(onProgress?: OnProgress) {
  let last = { stage: '', time: 0 };
  return (stage: Progress['stage'], path: string, fraction: number): void => {
    if (stage === last.stage && performance.now() - last.time < 100) return;
    last = { stage, time: performance.now() };
    onProgress?.({ stage, name: baseName(path), fraction });
  };
}

/** A large set does not keep its documents parsed. */
const isLargeSet = (inputs: readonly Input[]): boolean =>
  inputs.length > 8 && sum(inputs.map(({ content }) => getByteLength(content))) > 16 * 1024 * 1024;

type Gather = ReturnType<typeof createEvidenceGatherer>;

interface InspectorOptions {
  kinds: readonly ListedKind[];
  /** Called for each document of a large set before its parsed value is dropped, to save what later pages need. */
  keep?: (document: InspectedDocument) => unknown;
}

export type Inspector = ReturnType<typeof createInspector>;

/**
 * Turns inputs into checked documents in three steps: read each input, decide each document's kind, and check each
 * document. Every step is cached, so opening one more input repeats no work for the others.
 */
export function createInspector({ kinds, keep = () => {} }: InspectorOptions) {
  const catalogue = new Catalogue(kinds);
  const identifier = new Identifier(kinds);
  const parsedInputs = new WeakMap<FileData, Promise<ParsedInput>>();
  const readDocuments = new WeakMap<ParsedDocument, ReadDocument>();
  const inspected = new WeakMap<IdentifiedDocument, InspectedDocument>();
  let plainTables: InspectedDocument['plainTables'];

  const read = (content: FileData, refusal?: Input['refusal']): Promise<ParsedInput> =>
    getOrCreate(parsedInputs, content, async (): Promise<ParsedInput> =>
      refusal ? { documents: [{ isReadable: false, ...refusal }] } : readInput(content, catalogue),
    );

  /** Lists an input's open documents. An unchanged document stays the same object, which the later caches rely on. */
  async function listDocuments(input: Input, inputLabel: string): Promise<ReadDocument[]> {
    const { documents } = await read(input.content, input.refusal);
    const { path, origin = { arrival: 0 }, provenance: { repairedIds, ...stated } = {} } = input;
    const common = input.revision ? { ...stated, isEdited: true } : stated;
    const present = input.lineage && assignDocumentIds(input, documents.map(getFingerprint)).present;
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

  /** Runs a document's rules, unless the document and its evidence are unchanged. */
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
   * Checks one input of a large set against the schemas read so far, so that its parsed values can be dropped at once.
   * If a later schema or other evidence changes the result, the input is parsed and checked again.
   */
  async function checkEarly(
    documents: readonly ReadDocument[],
    schemas: readonly ReadDocument[],
  ): Promise<void> {
    const identified = (await identifier.identify([...schemas, ...documents])).slice(schemas.length);
    const gather = createEvidenceGatherer(identified, catalogue);
    for (const document of identified) keep(await check(document, gather));
  }

  /** Reads every input. In a large set, each new input is also checked at once and its parsed values dropped. */
  async function readAll(
    inputs: readonly Input[],
    isLarge: boolean,
    onInput: (input: Input, done: number) => void,
  ) {
    const labels = toUniqueNames(inputs.map(({ path }) => path));
    const queue = [...inputs.entries()];
    // Schemas are small, and `checkEarly` needs them first.
    if (isLarge) queue.sort(([, a], [, b]) => getByteLength(a.content) - getByteLength(b.content));
    const documents = inputs.map((): ReadDocument[] => []);
    const schemas = inputs.map((): ReadDocument[] => []);
    for (const [done, [index, input]] of queue.entries()) {
      onInput(input, done);
      const isNew = !parsedInputs.has(input.content);
      documents[index] = await listDocuments(input, labels[index] ?? '');
      if (!isLarge) continue;
      schemas[index] = documents[index].filter((document) => identifier.mayBeSchema(document));
      const { release } = await read(input.content, input.refusal);
      if (!isNew || !release || schemas[index].length > 0) continue;
      await checkEarly(documents[index], schemas.flat());
      release();
    }
    return documents.flat();
  }

  /** Takes all open inputs at once, because one document can be the schema or the evidence for another. */
  async function inspect(inputs: readonly Input[], onProgress?: OnProgress): Promise<InspectedDocument[]> {
    const sendProgress = throttleProgress(onProgress);
    const isLarge = isLargeSet(inputs);
    const readingShare = isLarge ? 0.95 : 0.65;
    const opened = await readAll(inputs, isLarge, ({ path }, done) =>
      sendProgress('reading', path, (readingShare * (done + 1)) / (inputs.length + 1)),
    );
    const documents = await identifier.identify(opened);
    const gather = createEvidenceGatherer(documents, catalogue);
    const results: InspectedDocument[] = [];
    for (const [done, document] of documents.entries()) {
      sendProgress('checking', document.path, readingShare + ((1 - readingShare) * done) / documents.length);
      const result = await check(document, gather);
      if (isLarge) keep(result);
      results.push(result);
    }
    return results;
  }

  const getLineage = async (input: Input): Promise<Lineage> =>
    assignDocumentIds(input, (await read(input.content)).documents.map(getFingerprint));

  return {
    inspect,
    kinds,
    recogniser: catalogue,
    read,
    getLineage,
    lookInto: async (files: readonly GivenFile[], isLastResort: boolean) =>
      (await import('../intake/look-into.ts')).lookInto(files, isLastResort, catalogue),

    /** Gives the ids for an edited text to inherit, and the syntax error if the edit breaks a readable document. */
    async previewEdit(input: Input, content: FileData): Promise<{ lineage: Lineage; fault?: Problem }> {
      const [before, after] = [(await read(input.content)).documents, (await read(content)).documents];
      const lineage = await getLineage(input);
      const wasBroken = before.filter((document) => !document.isReadable);
      const broken = after.filter((document) => !document.isReadable);
      const [wasReadable, readable] = [before.length - wasBroken.length, after.length - broken.length];
      if (wasReadable === 0 || (readable >= wasReadable && broken.length <= wasBroken.length))
        return { lineage };
      const known = new Set(wasBroken.map(getFingerprint));
      const newlyBroken = broken.find((document) => !known.has(getFingerprint(document)));
      return { lineage, fault: newlyBroken && toUnreadableProblem(newlyBroken, catalogue) };
    },
  };
}
