import { provenanceOfFile } from '../model/provenance.ts';
import type { Input, NewInput } from '../model/input.ts';
import type { OpenedBundle } from '../model/bundle.ts';
import { sizeOf } from '../lib/bytes.ts';
import { LIMITS } from '../lib/limits.ts';
import { countBy, groupBy } from '../lib/lists.ts';
import { baseName, inPathOrder } from '../lib/paths.ts';
import { listInWords, plural } from '../lib/words.ts';
import { overLimit, Refusal } from './refusal.ts';

// Decides, by their paths alone, which files of a drop, a folder or a zip are opened, and in what order.

/** A file as it was given, or as it was found in a folder or zip that was. */
export interface GivenFile {
  path: string;
  content: Blob;
  /** The path of that folder or zip. */
  root?: string;
  refusal?: Input['refusal'];
  /** What it holds, if it is an HTML file that Tallyglass wrote. */
  bundle?: OpenedBundle;
}

export interface PassedOverFile {
  path: string;
  why: 'hidden' | 'not text' | 'no report' | 'zip' | 'copy';
}

export interface FilesToOpen {
  files: GivenFile[];
  passedOver: PassedOverFile[];
}

/** A file of such a name is meant to be JSON, so it is opened even if it is broken. */
export function isNamedAsJson(path: string): boolean {
  return /\.(?:jsonl?|ndjson)(?:\.gz)?$/i.test(path);
}

/** The hidden folder that a path is in, below its root. What macOS adds beside each file counts as hidden too. */
export function hiddenPart(path: string, root: string): string | undefined {
  const match = /[/\\](?:(?:\.[^/\\]+|__MACOSX)(?=[/\\])|\._[^/\\]*$)/.exec(path.slice(root.length));
  return match ? path.slice(0, root.length + match.index + match[0].length) : undefined;
}

/** Takes out what is hidden, and throws if too many files are left. */
export function withoutHidden<File extends { path: string }>(
  files: readonly File[],
  root: string,
): { files: File[]; passedOver: PassedOverFile[] } {
  const byHidden = groupBy(files, ({ path }) => hiddenPart(path, root));
  const visibleFiles = byHidden.get(undefined) ?? [];
  if (visibleFiles.length > LIMITS.files) throw overLimit('files');
  return {
    files: visibleFiles,
    passedOver: [...byHidden.keys()].flatMap((path) => (path === undefined ? [] : [{ path, why: 'hidden' }])),
  };
}

export function joinLists(lists: readonly FilesToOpen[]): FilesToOpen {
  return {
    files: lists.flatMap(({ files }) => files),
    passedOver: lists.flatMap(({ passedOver }) => passedOver),
  };
}

/** A folder or zip that is turned away whole stands as one unreadable input. */
export function refusedList(path: string, error: unknown): FilesToOpen {
  if (!(error instanceof Refusal)) throw error;
  const refusal = { rule: error.rule, message: error.message };
  return { files: [{ path, content: new Blob([]), refusal }], passedOver: [] };
}

/** Whether an HTML file was made from reports that lie beside it: each of its documents has the name and size of one. */
function isCopy({ bundle, root }: GivenFile, files: readonly GivenFile[]): boolean {
  if (!bundle || root === undefined) return false;
  const beside = groupBy(
    files.filter((file) => file.root === root),
    ({ path }) => baseName(path),
  );
  return bundle.inputs.every(({ path, content, provenance }) => {
    const name = path.replace(/ #\d+$/, '');
    const mayDiffer = name !== path || Boolean(provenance?.removed?.length);
    return beside
      .get(baseName(name))
      ?.some((file) => file.path.endsWith(name) && (mayDiffer || file.content.size === sizeOf(content)));
  });
}

/**
 * The files to open of what was given at one time, in the natural order of their paths.
 * @param lookInto gets those whose names do not say that they are JSON
 */
export async function listFiles(
  given: readonly GivenFile[],
  lookInto: (files: GivenFile[], isAlone: boolean) => Promise<FilesToOpen>,
): Promise<FilesToOpen> {
  const { files, passedOver } = joinLists(
    [...groupBy(given, ({ root }) => root)].map(([root, own]) => {
      if (root === undefined) return { files: own, passedOver: [] };
      try {
        return withoutHidden(own, root);
      } catch (error) {
        return refusedList(root, error);
      }
    }),
  );
  const byName = groupBy(files, ({ path, refusal }) => refusal !== undefined || isNamedAsJson(path));
  const others = byName.get(false);
  const all = joinLists([
    { files: byName.get(true) ?? [], passedOver },
    ...(others ? [await lookInto(others, given.length === 1)] : []),
  ]);
  const byCopy = groupBy(all.files, (file) => isCopy(file, all.files));
  const copies = (byCopy.get(true) ?? []).map(({ path }): PassedOverFile => ({ path, why: 'copy' }));
  return {
    files: inPathOrder(byCopy.get(false) ?? []),
    passedOver: inPathOrder([...all.passedOver, ...copies]),
  };
}

/** The documents of an HTML file are named as those of a zip are. */
export function inputsOf({ path, content, refusal, bundle }: GivenFile): NewInput[] {
  return (
    bundle?.inputs.map((input) => ({ ...input, path: `${path}/${input.path}` })) ?? [
      { path, content, refusal, provenance: provenanceOfFile(path) },
    ]
  );
}

export function describePassedOver(passedOver: readonly PassedOverFile[]): string {
  const counts = countBy(passedOver, ({ why }) => why);
  const nouns: [PassedOverFile['why'], string, string][] = [
    ['hidden', 'hidden folder or file', 'hidden folders or files'],
    ['not text', 'file that is not text', 'files that are not text'],
    ['no report', 'text file without a report', 'text files without a report'],
    [
      'zip',
      'inner zip, which opens when it is given by itself',
      'inner zips, which open when they are given by themselves',
    ],
    ['copy', 'HTML file of the same reports', 'HTML files of the same reports'],
  ];
  const parts = nouns.flatMap(([why, one, many]) =>
    counts.has(why) ? plural(counts.get(why) ?? 0, one, many) : [],
  );
  return `Passed over ${listInWords(parts)}.`;
}
