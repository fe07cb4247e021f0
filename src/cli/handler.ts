import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { CONTENT_SECURITY_POLICY } from '../lib/policy.ts';
import { getErrorMessage } from '../lib/words.ts';
import type { ServedFiles } from './served-files.ts';

/** Guards against DNS rebinding: any other host name is another site, which must not read the files. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

const HEADERS = {
  'Content-Security-Policy': `${CONTENT_SECURITY_POLICY}; frame-ancestors 'none'`,
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

function refuse(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(`${message}\n`);
}

/** Serves the built app, and the user's files: `/files/SECRET/` lists their paths, `inputs` there their details, `attachments` what reports may name, and a number is one file. */
export function createHandler(site: URL, files: ServedFiles, secret: string): RequestListener {
  // With `dev`, sirv looks for a file at each request, since an update may replace the app while the server runs.
  const serveSite = sirv(fileURLToPath(site), { etag: true, dev: true });
  const folder = `/files/${secret}/`;

  function serveApp(request: IncomingMessage, response: ServerResponse): void {
    // The app needs no ranges, so it is sent whole. sirv throws on a range that ends before it starts.
    delete request.headers.range;
    // sirv does not handle a file that fails to be read.
    response.on('pipe', (file) => file.on('error', () => response.destroy()));
    serveSite(request, response, () => refuse(response, 404, 'Not found.'));
  }

  async function readResource(name: string): Promise<Blob | undefined> {
    if (name === 'attachments') return new Blob([JSON.stringify(files.listAttachments())]);
    if (name !== '' && name !== 'inputs')
      return /^\d+$/.test(name) ? files.contentOf(Number(name)) : undefined;
    const inputs = await files.list();
    return new Blob([JSON.stringify(name === '' ? inputs.map(({ path }) => path) : inputs)]);
  }

  function send(response: ServerResponse, file: Blob | undefined): void {
    if (!file) return refuse(response, 404, 'Not found.');
    response.writeHead(200, {
      'Content-Type': 'application/octet-stream',
      'Content-Length': file.size,
      'Cache-Control': 'no-store',
    });
    // A file that changed since it was listed ends the response early, which the page reports.
    return void pipeline(file.stream(), response).catch(() => response.destroy());
  }

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    if (!LOOPBACK_HOST.test(request.headers.host ?? ''))
      refuse(response, 403, 'Tallyglass answers only as 127.0.0.1 or localhost.');
    else if (request.method !== 'GET' && request.method !== 'HEAD')
      refuse(response, 405, 'Tallyglass takes nothing in.');
    else if (request.url?.startsWith(folder))
      send(response, await readResource(request.url.slice(folder.length)));
    else serveApp(request, response);
  }

  // An error ends one response, and never the server.
  return (request, response) =>
    void respond(request, response).catch((error: unknown) =>
      response.headersSent ? response.destroy() : refuse(response, 500, getErrorMessage(error)),
    );
}
