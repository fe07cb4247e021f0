import type { InspectedDocument } from '../inspection/inspected.ts';
import { LIMITS } from '../lib/limits.ts';
import { formatCount } from '../lib/words.ts';
import { toLink } from '../sharing/permalink.ts';
import { toShareable } from '../sharing/shareable.ts';
import type { LinkCommand } from './arguments.ts';
import { inspectPaths } from './inspect.ts';
import { privacyRemarks } from './privacy-remarks.ts';
import { warn } from './terminal.ts';

async function linkTo(
  inspected: InspectedDocument,
  companions: readonly InspectedDocument[],
  { base, includesPrivate }: LinkCommand,
): Promise<string | undefined> {
  const warnAbout = (message: string): undefined => {
    warn(`${inspected.path}${inspected.ordinal}: ${message}`);
    return undefined;
  };
  const shareables = [inspected, ...companions].map((member) =>
    toShareable(member, { private: includesPrivate, verbatim: true }),
  );
  const { document } = shareables[0] ?? {};

  if (!document) {
    const canOptIn = !inspected.parsed.isReadable && inspected.parsed.broken;
    const optIn = canOptIn
      ? ' Private fields cannot be found in unreadable text; --include-private links it as it is.'
      : '';
    return warnAbout(`No link. ${inspected.problems[0]?.message}${optIn}`);
  }
  const address = await toLink(base, {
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

  privacyRemarks(shareables, includesPrivate).forEach(warnAbout);
  return address;
}

export async function link(command: LinkCommand): Promise<number> {
  const { documents, withSchemas, isComplete } = await inspectPaths(command);
  let status = 0;
  const byId = new Map(withSchemas.map((document) => [document.id, document]));
  for (const document of documents) {
    // Without its evidence a document could look better than it is.
    const companions = document.companions.flatMap((id) => byId.get(id) ?? []);
    const address = await linkTo(document, companions, command);
    if (address) process.stdout.write(`${address}\n`);
    else status = 1;
  }
  return isComplete ? status : 2;
}
