import { Definitions } from './definitions.ts';
import { toContent } from '../intake/content.ts';
import {
  ownBytes,
  type ParsedDocument,
  type ParsedInput,
  readInput,
  type UnreadableDocument,
} from '../intake/documents.ts';
import type { GivenFile } from '../intake/file-list.ts';
import type { FileData } from '../lib/bytes.ts';
import { areEqual, asObject } from '../lib/json.ts';
import { getOrMake } from '../lib/memo.ts';
import { baseName, distinctNames } from '../lib/paths.ts';
import { documentId, type Input, type Lineage } from '../model/input.ts';
import type { Kind } from '../model/kind.ts';
import type { Problem } from '../model/problem.ts';
import { Catalogue } from './catalogue.ts';
import { EvidenceGatherer } from './evidence.ts';
import { examine, problemOfUnreadable } from './examine.ts';
import { fingerprintOf, identify } from './identity.ts';
import type { IdentifiedDocument, InspectedDocument } from './inspected.ts';

export interface Progress {
  stage: 'reading' | 'checking' | 'repairing';
  name: string;
  /** It goes from 0 to 1 over all the inputs. */
  fraction: number;
}

/** What a new text would do to an input's documents. */
export interface EditPreview {
  /** The input's documents as they are now, for the new text's documents to take their ids from. */
  lineage: Lineage;
  /** The syntax error, if the new text cannot be read where the present one can. */
  fault?: Problem;
}

/** Each report of progress redraws the page. */
const PROGRESS_INTERVAL = 100;
const READ_AHEAD = 8;

function withinLimit(document: IdentifiedDocument): IdentifiedDocument {
  const { kind, content } = document;
  const limit = kind?.validator.limit;
  if (!limit || !content || ownBytes(content.document).length <= limit.bytes) return document;
  const message = `${limit.noun} may have at most ${limit.bytes / 1024 / 1024} MB, and this one is past that limit.`;
  return {
    ...document,
    kind: undefined,
    content: undefined,
    parsed: { isReadable: false, rule: 'json/limit', message },
  };
}

export type Inspector = ReturnType<typeof createInspector>;

/** The whole pipeline for some kinds. It keeps its work, so opening one more input repeats none for the others. */
export function createInspector({ kinds }: { kinds: readonly Kind[] }) {
  const catalogue = new Catalogue(kinds);
  const gatherer = new EvidenceGatherer(catalogue);
  const definitions = new Definitions();
  const parsedInputs = new WeakMap<FileData, Promise<ParsedInput>>();
  const fingerprints = new WeakMap<ParsedDocument, number>();
  const identified = new WeakMap<ParsedDocument, IdentifiedDocument>();
  const inspected = new WeakMap<IdentifiedDocument, InspectedDocument>();

  const read = (content: FileData, refusal?: Input['refusal']): Promise<ParsedInput> =>
    getOrMake(parsedInputs, content, async (): Promise<ParsedInput> =>
      refusal ? { documents: [{ isReadable: false, ...refusal }] } : readInput(content, catalogue),
    );
  const fingerprint = (parsed: ParsedDocument): number =>
    getOrMake(fingerprints, parsed, () => fingerprintOf(parsed));

  const brokenAt = async (content: FileData, offset: number): Promise<UnreadableDocument['broken']> =>
    (await read(content)).documents
      .flatMap((own) => (own.isReadable ? [] : (own.broken ?? [])))
      .find(({ piece }) => piece.fault.offset === offset);

  async function documentsOf(input: Input): Promise<IdentifiedDocument[]> {
    const { documents } = await read(input.content, input.refusal);
    const { path, provenance = {} } = input;
    const present = input.lineage && identify(input, documents.map(fingerprint)).present;
    return documents.flatMap((parsed, index) => {
      const id = present?.[index]?.id ?? documentId(input.id, index);
      const choices = input.choices?.[id] ?? {};
      if (choices.isClosed) return [];
      const ordinal = documents.length > 1 ? ` #${index + 1}` : '';
      const known = identified.get(parsed);
      if (
        known &&
        areEqual([id, path, choices, provenance], [known.id, known.path, known.choices, known.provenance])
      )
        return [known];

      const detected = parsed.isReadable ? catalogue.detect(parsed.value) : undefined;
      const kind = parsed.isReadable ? (detected ?? kinds.find((own) => own.id === choices.kind)) : undefined;
      const content = parsed.isReadable
        ? toContent(parsed, kind?.validator.wrapperKey?.(asObject(parsed.value)))
        : undefined;
      const name = baseName(path) + ordinal;
      const document = withinLimit({
        id,
        index,
        path,
        ordinal,
        name,
        choices,
        provenance,
        parsed,
        content,
        kind,
        isDetected: detected !== undefined,
      });
      identified.set(parsed, document);
      return [document];
    });
  }

  return {
    kinds,
    read,
    lookInto: async (files: readonly GivenFile[], isAlone: boolean) =>
      (await import('../intake/look-into.ts')).lookInto(files, isAlone, catalogue),

    /** It takes all open inputs at once, because one can be evidence for another. */
    async inspect(
      inputs: readonly Input[],
      onProgress?: (progress: Progress) => void,
    ): Promise<InspectedDocument[]> {
      let last = { stage: '', time: 0 };
      const report = (stage: Progress['stage'], path: string, fraction: number): void => {
        if (stage === last.stage && performance.now() - last.time < PROGRESS_INTERVAL) return;
        last = { stage, time: performance.now() };
        onProgress?.({ stage, name: baseName(path), fraction });
      };
      const names = distinctNames(inputs.map(({ path }) => path));
      const labels = new Map<IdentifiedDocument, string>();
      for (const [done, input] of inputs.entries()) {
        report('reading', input.path, 0.05 + (0.6 * done) / inputs.length);
        // The next files arrive from the disk while this one is parsed.
        for (const next of inputs.slice(done, done + READ_AHEAD))
          read(next.content, next.refusal).catch(() => {});
        for (const document of await documentsOf(input)) labels.set(document, names[done] + document.ordinal);
      }

      await definitions.update([...labels.keys()], gatherer.toOpen);
      const gather = gatherer.among([...labels.keys()]);
      const results: InspectedDocument[] = [];
      for (const [own, label] of labels) {
        const document = definitions.apply(own);
        report('checking', document.path, 0.65 + (0.35 * results.length) / labels.size);
        const gathered = await gather(document);
        let result = inspected.get(document);
        if (!result || !areEqual(result.gathered, gathered)) result = examine(document, gathered, catalogue);
        if (result.label !== label) result = { ...result, label };
        inspected.set(document, result);
        results.push(result);
      }
      return results;
    },

    async previewEdit(input: Input, content: FileData): Promise<EditPreview> {
      const [before, after] = [(await read(input.content)).documents, (await read(content)).documents];
      const lineage = identify(input, before.map(fingerprint));
      const isBroken = (document: ParsedDocument): document is UnreadableDocument => !document.isReadable;
      const [wasBroken, broken] = [before.filter(isBroken), after.filter(isBroken)];
      const [wasReadable, readable] = [before.length - wasBroken.length, after.length - broken.length];
      if (wasReadable === 0 || (readable >= wasReadable && broken.length <= wasBroken.length))
        return { lineage };
      const known = new Set(wasBroken.map(fingerprint));
      const newlyBroken = broken.find((document) => !known.has(fingerprint(document)));
      return { lineage, fault: newlyBroken && problemOfUnreadable(newlyBroken, catalogue) };
    },

    async canRepair(content: FileData, offset: number): Promise<boolean> {
      const broken = await brokenAt(content, offset);
      return (
        broken !== undefined &&
        (await import('../intake/repair.ts')).mayBeRepaired(broken.source, broken.piece)
      );
    },

    /** The text with the document mended whose syntax error is at this offset, if it can be. */
    async repair(content: FileData, offset: number): Promise<string | undefined> {
      const broken = await brokenAt(content, offset);
      return broken && (await import('../intake/repair.ts')).repair(broken.source, broken.piece);
    },
  };
}
