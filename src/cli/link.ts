import type { InspectedDocument } from '../inspection/inspected.ts';
import { LIMITS } from '../lib/limits.ts';
import { formatCount, quote } from '../lib/words.ts';
import { UsageError } from '../library/errors.ts';
import { inspectPaths } from '../library/inspect.ts';
import { type Call, DEFAULT_PORT } from '../library/options.ts';
import { describePrivateFields } from '../library/privacy-remarks.ts';
import { documentRoute } from '../model/route.ts';
import { describeHeldBack, filterShareable } from '../sharing/bundle.ts';
import { buildPermalink } from '../sharing/permalink.ts';
import { toShareable } from '../sharing/shareable.ts';
import { reportErrors, warn } from './terminal.ts';

function parseBase({
  base = process.env['TALLYGLASS_URL'] || `http://127.0.0.1:${DEFAULT_PORT}/`,
}: Call): string {
  if (/^https?:\/\//i.test(base) && URL.canParse(base)) return new URL(base).href;
  throw new UsageError(`The base of a link must be an http or https address, not ${quote(base)}.`);
}

async function buildLink(
  inspected: InspectedDocument,
  included: readonly InspectedDocument[],
  base: string,
  includesPrivate: boolean,
): Promise<string | undefined> {
  const warnAbout = (message: string): undefined => {
    warn(`${inspected.path}${inspected.ordinal}: ${message}`);
    return undefined;
  };
  const disclosure = { private: includesPrivate, verbatim: true };
  describeHeldBack(included, disclosure).forEach(warnAbout);
  if (filterShareable([inspected], disclosure).length === 0) return undefined;
  const shareables = filterShareable(included, disclosure).map((member) => toShareable(member, disclosure));
  const { document } = shareables[0] ?? {};

  if (!document) {
    const canOptIn = !inspected.parsed.isReadable && inspected.parsed.broken;
    const optIn = canOptIn
      ? ' Private fields cannot be found in unreadable text; --include-private links it as it is.'
      : '';
    return warnAbout(`No link. ${inspected.problems[0]?.message}${optIn}`);
  }
  const address = await buildPermalink(base, {
    route: { type: 'document', id: 0 },
    level: inspected.gathered.level,
    documents: shareables.flatMap(({ document: shared }) =>
      shared ? { ...shared, name: shared.name === '-' ? undefined : shared.name } : [],
    ),
  });
  if (!address)
    return warnAbout(
      `No link. It would be longer than the limit of ${formatCount(LIMITS.linkLength)} characters, so send the file.`,
    );

  describePrivateFields(shareables, includesPrivate).forEach(warnAbout);
  return address;
}

export async function link(call: Call): Promise<number> {
  const base = parseBase(call);
  const { documents, pages, errors } = await inspectPaths(call);
  let status = 0;
  for (const document of documents) {
    // Without its evidence a document could look better than it is.
    const address = await buildLink(
      document,
      pages.listSources(documentRoute(document.id)),
      base,
      call.includePrivate === true,
    );
    if (address) process.stdout.write(`${address}\n`);
    else status = 1;
  }
  return reportErrors(errors, status);
}
