import { canFail, isUsable } from '../history/known-failures.ts';
import { countWhere } from '../lib/lists.ts';
import { getOrCreate } from '../lib/memo.ts';
import { formatList, plural, quote } from '../lib/words.ts';
import { summarise } from '../library/check.ts';
import { ManyErrors } from '../library/errors.ts';
import { inspectPaths, describeKnownFailuresProblems, describeUnreadable } from '../library/inspect.ts';
import type { Call } from '../library/options.ts';
import { formatKnownFailures, listCandidates, listRunReports, listSureSeries } from '../views/accepting.ts';
import { escapeForTerminal, warn } from './terminal.ts';

export async function accept(call: Call): Promise<number> {
  const { documents, pages, errors } = await inspectPaths(call, ['run']);
  const files = pages.knownFailuresFiles;
  const unreadable = describeUnreadable(pages);
  // The output may replace the given file of known failures, so it must not lose any of that file's entries.
  if (errors.length + unreadable.length > 0 || !files.every(isUsable))
    throw new ManyErrors([...errors, ...unreadable, ...describeKnownFailuresProblems(pages)]);
  for (const remark of describeKnownFailuresProblems(pages)) warn(remark);
  const unrecognised = documents.filter(({ kind }) => !kind).map(({ path, ordinal }) => path + ordinal);
  if (unrecognised.length > 0)
    warn(`Not recognised, so nothing in it is accepted: ${formatList(unrecognised)}.`);
  for (const { name, pathDoubts } of listSureSeries(pages))
    for (const { id, message } of pathDoubts) warn(`${name}: ${message} [${id}]`);

  const newest = new Set(listRunReports(pages));
  const judged = summarise(pages, [...newest, ...pages.unread]);
  for (const { id, message } of new Set(judged.flatMap(({ doubts }) => doubts)))
    warn(`${message} No known failure lifts this doubt. [${id}]`);

  // A failure whose entry has expired gets no new entry, or the expiry date would mean nothing.
  const listed = new Map<object, Set<number>>();
  const unlisted = listCandidates(pages, [...newest]).filter(
    ({ document, row }) => !getOrCreate(listed, document, () => pages.known.listedIn(document)).has(row),
  );
  const unnamed = countWhere(unlisted, ({ entry }) => !entry);
  if (unnamed > 0)
    warn(`${plural(unnamed, 'failure is', 'failures are')} left out, since the name is private or missing.`);
  const wholeRuns = new Set(
    unlisted.flatMap(({ entry, isWholeRun }) => (isWholeRun && entry ? entry.name : [])),
  );
  for (const name of wholeRuns)
    warn(
      `${quote(name)} accepts a failure of the whole run, whatever its cause. Give it an \`until\`, or remove it.`,
    );
  const earlier = documents.filter((document) => canFail(document) && !newest.has(document));
  if (earlier.length > 0)
    warn(
      `Only the newest runs are accepted, and not ${formatList(earlier.map(({ label }) => label))}. \`check\` judges every report that it is given, so give it the newest. If these are jobs of one run, give the folder that holds them, and if need be a pattern such as --runs '{run}/{job}/junit.xml'.`,
    );
  process.stdout.write(
    escapeForTerminal(
      formatKnownFailures(
        files,
        unlisted.flatMap(({ entry }) => entry ?? []),
      ),
    ),
  );
  return 0;
}
