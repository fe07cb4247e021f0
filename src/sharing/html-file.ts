import { ATTACHMENT_CLASS, DATA_ID, HTML_FORMAT } from '../intake/html-file.ts';
import { toBase64url } from '../lib/base64url.ts';
import { type Bytes, gzip } from '../lib/bytes.ts';
import { escapeHtml } from '../lib/html.ts';
import { LIMITS } from '../lib/limits.ts';
import { sum } from '../lib/lists.ts';
import type { Bundle } from '../model/bundle.ts';
import { limitError } from '../intake/input-error.ts';
import type { PlainPage } from './plain-page.ts';
import { toBundleParameters } from '../model/route.ts';

/** The file beside the app that contains the viewer: its policy, styles and script for the head, and then a footer. */
export const VIEWER_FILE = 'viewer.txt';
/** The start of the viewer's footer, which holds the licence notices. */
export const VIEWER_FOOTER = '<footer data-viewer';

/** The documents are gzipped together, since the runs of a series mostly repeat one another. */
async function packDocuments({ documents, route, layout, level, title, view }: Bundle): Promise<string> {
  const list = JSON.stringify({
    documents: documents.map(
      ({
        bytes,
        name,
        provenance,
        kind,
        answers,
        companions,
        placement,
        aliases,
        isUnreadable,
        attachments,
      }) => ({
        name,
        size: bytes.length,
        removed: provenance?.removed?.length ? provenance.removed : undefined,
        repaired: provenance?.isRepaired || undefined,
        edited: provenance?.isEdited || undefined,
        as: kind,
        answers,
        with: companions?.length ? companions : undefined,
        place: placement,
        aliases,
        unreadable: isUnreadable,
        attachments,
      }),
    ),
    ...toBundleParameters(route),
    runs: layout,
    level,
    title,
    view,
  });
  const parts = [new TextEncoder().encode(`${list}\n`), ...documents.map(({ bytes }) => bytes)];
  // The viewer would refuse to open a file over this limit.
  if (sum(parts.map(({ length }) => length)) > LIMITS.bytes) throw limitError('bytes');
  return toBase64url(await gzip(parts));
}

/** The plain page is ordinary content, which the viewer replaces. A `noscript` would not show under a host's policy. */
export async function toHtmlFile(
  viewer: string,
  bundle: Bundle,
  { title, body }: PlainPage,
  attachments: readonly Bytes[] = [],
): Promise<string> {
  // Each attachment has an element of its own, so that it is decoded only when it is shown.
  const carried = attachments.map(
    (bytes) => `<script class="${ATTACHMENT_CLASS}" type="text/plain">${toBase64url(bytes)}</script>\n`,
  );
  const [head, footer] = viewer.split(new RegExp(`(?=${VIEWER_FOOTER})`));
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="tallyglass-format" content="${HTML_FORMAT}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="referrer" content="no-referrer">
<title>${escapeHtml(title)}</title>
${head}
</head>
<body>
<div id="root">${body}</div>
${footer ?? ''}
${carried.join('')}<script id="${DATA_ID}" type="text/plain">${await packDocuments(bundle)}</script>
</body>
</html>
`;
}
