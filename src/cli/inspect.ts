import { type Digest, digestOf } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { createInspector } from '../inspection/inspector.ts';
import { KINDS } from '../kinds.ts';
import { groupBy } from '../lib/lists.ts';
import { getOrMake } from '../lib/memo.ts';
import { listInWords, quote } from '../lib/words.ts';
import { inputIdOf, withIds } from '../model/input.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import type { Sources } from './arguments.ts';
import { openInputs } from './files.ts';
import { warn } from './terminal.ts';

interface Inspection {
  /** `documents` come from the PATH arguments. `withSchemas` adds the `--schema` files that they use. */
  documents: InspectedDocument[];
  withSchemas: InspectedDocument[];
  isComplete: boolean;
}

/** Throws if a file that was given as a schema is not a usable one, since nothing would then be checked. */
function requireUsable(schemas: readonly InspectedDocument[]): void {
  const faulty = schemas.filter(({ defines, ordinal }) => !defines || defines.obstacle || ordinal);
  for (const { path, problems } of faulty) {
    const errors = problems.filter(({ severity }) => severity === 'error');
    for (const { place, message } of errors) warn(`${path}:${place.line}:${place.column}: ${message}`);
    if (errors.length === 0) warn(`${path} is more than one document, and not a schema.`);
  }
  if (faulty.length > 0) throw new Error('The schema cannot be used, so nothing was checked.');
  // A keyword that nothing reads checks nothing, and the schema is among no results that could say so.
  for (const { path, problems } of schemas)
    for (const { place, message, rule } of problems)
      warn(`${path}:${place.line}:${place.column}: ${message} [${rule}]`);
}

/** Says where a document did not get the schema that the user or the document itself named. */
function kindRemarks(documents: readonly InspectedDocument[], defaultSchema: string | undefined): string[] {
  const remarkOn = ({ basis, kind, missingSchema }: InspectedDocument): string | undefined => {
    if (missingSchema)
      return `Not checked with ${quote(missingSchema)}, which its $schema names. Give that file as --schema.`;
    if (basis !== 'shape' || defaultSchema === undefined) return undefined;
    return `It has the keys of a built-in kind (${kind?.label}), so --schema ${defaultSchema} was not applied to it.`;
  };
  return [...groupBy(documents, remarkOn)].flatMap(([remark, same]) =>
    remark ? [`${listInWords(same.map(({ path, ordinal }) => path + ordinal))}: ${remark}`] : [],
  );
}

/** @param needs the parts of each document's digest that the command will read */
export async function inspectPaths(
  sources: Sources,
  needs: readonly (keyof Digest)[] = [],
  rename = (path: string): string => path,
): Promise<Inspection> {
  const inspector = createInspector({
    kinds: KINDS,
    keep: (document) => needs.map((part) => digestOf(document, DEFAULT_DISCLOSURE)[part]()),
  });
  const { inputs: opened, isComplete } = await openInputs(sources, inspector);
  const renamed = new Map<readonly string[], string[]>();
  const renameAll = (paths: readonly string[]): string[] =>
    getOrMake(renamed, paths, () => paths.map(rename));
  const inputs = opened.map(({ path, origin, choices, ...input }) => ({
    ...input,
    path: rename(path),
    origin: {
      ...origin,
      root: origin?.root && rename(origin.root),
      passedOver: origin?.passedOver && renameAll(origin.passedOver),
    },
    choices: {
      ...choices,
      runUnit: sources.runUnit ?? choices?.runUnit,
      level: sources.level ?? choices?.level,
    },
  }));
  const all = await inspector.inspect(withIds(inputs, 0));
  const isFromPaths = ({ id }: InspectedDocument): boolean =>
    Number(inputIdOf(id)) < inputs.length - sources.schemas.length;
  requireUsable(all.filter((document) => !isFromPaths(document)));
  for (const remark of kindRemarks(all.filter(isFromPaths), sources.schemas[0])) warn(remark);
  const used = new Set(all.flatMap(({ definition }) => definition?.sources ?? []));
  return {
    documents: all.filter(isFromPaths),
    withSchemas: all.filter((document) => isFromPaths(document) || used.has(document.id)),
    isComplete,
  };
}
