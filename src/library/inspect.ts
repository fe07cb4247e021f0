import { isUsable } from '../history/known-failures.ts';
import { type Digest, getDigest } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { createInspector } from '../inspection/inspector.ts';
import { KINDS } from '../kinds.ts';
import { groupBy } from '../lib/lists.ts';
import { getOrCreate } from '../lib/memo.ts';
import { formatList, quote } from '../lib/words.ts';
import { getInputId, withIds } from '../model/input.ts';
import type { Problem } from '../model/problem.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import { Pages } from '../views/pages.ts';
import { isHiddenStray } from '../views/set-summary.ts';
import { ManyErrors } from './errors.ts';
import { type FileOptions, openInputs } from './files.ts';
import { type Call, getInputName } from './options.ts';

const formatProblem = (path: string, { place, message }: Problem): string =>
  `${path}:${place.line}:${place.column}: ${message}`;

const describeProblems = ({ path, problems }: InspectedDocument): string[] =>
  problems.map((problem) => `${formatProblem(path, problem)} [${problem.rule}]`);

/** Throws if a file that was given as a schema is not a usable one, since nothing would then be checked. */
function requireUsable(schemas: readonly InspectedDocument[], warn: Call['warn']): void {
  const faulty = schemas.filter(({ defines, ordinal }) => !defines || defines.obstacle || ordinal);
  const causes = faulty.flatMap(({ path, problems }) => {
    const errors = problems.filter(({ severity }) => severity === 'error');
    return errors.length > 0
      ? errors.map((error) => formatProblem(path, error))
      : `${path} is more than one document, and not a schema.`;
  });
  if (causes.length > 0)
    throw new ManyErrors([...causes, 'The schema cannot be used, so nothing was checked.']);
  // A schema is not listed in the results, so its own problems, such as a misspelt keyword, become warnings.
  for (const warning of schemas.flatMap(describeProblems)) warn(warning);
}

/** Says where a document did not get the schema that the user or the document itself named. */
function describeUnusedSchemas(
  documents: readonly InspectedDocument[],
  defaultSchema: string | undefined,
): string[] {
  const describe = ({ basis, kind, missingSchema }: InspectedDocument): string | undefined => {
    if (missingSchema)
      return `Not checked with ${quote(missingSchema)}, which its $schema names. Give that file as --schema.`;
    if (basis !== 'shape' || defaultSchema === undefined) return undefined;
    return `It has the keys of a built-in kind (${kind?.label}), so --schema ${defaultSchema} was not applied to it.`;
  };
  return [...groupBy(documents, describe)].flatMap(([remark, same]) =>
    remark ? [`${formatList(same.map(({ path, ordinal }) => path + ordinal))}: ${remark}`] : [],
  );
}

export const describeUnreadable = ({ unreadable }: Pages): string[] =>
  unreadable.map(({ path, ordinal, problems }) => `${path}${ordinal} is unreadable. ${problems[0]?.message}`);

/** The problems of the files of known failures, as warnings for the commands whose results do not list those files. */
export function describeKnownFailuresProblems({ knownFailuresFiles }: Pages): string[] {
  return knownFailuresFiles.flatMap((file) => [
    ...describeProblems(file),
    ...(isUsable(file) ? [] : [`${file.path} has a mistake, so it accepts nothing.`]),
  ]);
}

/**
 * Opens and checks the inputs of a call.
 * @param needs the parts of each document's digest that the command will read
 */
export async function inspectPaths(
  call: Call & FileOptions,
  needs: readonly (keyof Digest)[] = [],
  rename = (path: string): string => path,
) {
  const inspector = createInspector({
    kinds: KINDS,
    keep: (document) => needs.map((part) => getDigest(document, DEFAULT_DISCLOSURE)[part]()),
  });
  const { schema: schemas = [], warn } = call;
  const { inputs: opened, unopened, attachments } = await openInputs(call, inspector);
  // The inputs of one argument share one list of passed-over paths.
  const passedOver = new Map<number | undefined, string[]>();
  const inputs = opened.map(({ path, origin, choices, ...input }) => ({
    ...input,
    path: rename(path),
    origin: {
      ...origin,
      root: origin?.root && rename(origin.root),
      passedOver: getOrCreate(passedOver, origin?.arrival, () => origin?.passedOver?.map(rename) ?? []),
    },
    choices: {
      ...choices,
      layout: call.runs ?? choices?.layout,
      level: call.level ?? choices?.level,
    },
  }));
  const inspected = await inspector.inspect(withIds(inputs, 0));
  const all = inspected.filter((document) => !isHiddenStray(document));
  const strays = inspected.filter(isHiddenStray);
  for (const { path, origin } of strays) passedOver.get(origin.arrival)?.push(path);
  if (strays.length > 0)
    warn(
      `Passed over ${formatList([...new Set(strays.map(({ path }) => path))])}: hidden, and of no known kind.`,
    );
  const isFromPaths = ({ id }: InspectedDocument): boolean =>
    Number(getInputId(id)) < inputs.length - schemas.length;
  if (strays.length > 0 && !all.some(isFromPaths)) throw new Error('No report was found.');
  requireUsable(
    all.filter((document) => !isFromPaths(document)),
    warn,
  );
  for (const remark of describeUnusedSchemas(all.filter(isFromPaths), schemas.map(getInputName)[0]))
    warn(remark);
  const used = new Set(all.flatMap(({ definition }) => definition?.sources ?? []));
  const pages = new Pages(
    all.filter((document) => isFromPaths(document) || used.has(document.id)),
    DEFAULT_DISCLOSURE,
  );
  return {
    /** `documents` come from the PATH arguments. `pages` also has the `--schema` files that they use. */
    documents: pages.documents.filter(isFromPaths),
    pages,
    /** Why some paths could not be opened. */
    errors: unopened.map(({ message }) => message),
    attachments,
  };
}
