import type { RequestListener, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { toBlob } from '../lib/bytes.ts';
import { CONTENT_SECURITY_POLICY } from '../lib/policy.ts';
import type { NewInput } from '../model/input.ts';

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

/** Serves the built app, and under `/files/SECRET/` the inputs' names, their details, and each by its number. */
export function createHandler(site: URL, inputs: readonly NewInput[], secret: string): RequestListener {
  const serveApp = sirv(fileURLToPath(site), {
    etag: true,
    setHeaders: (response) => response.setHeader('Cache-Control', 'no-cache'),
  });
  const names = inputs.map(({ path }) => (path === '-' ? 'stdin.json' : path));
  const details = inputs.map(({ origin, ...input }, index) => {
    // JSON would repeat the list that an argument's inputs share, and a history reads it from the last.
    const passedOver =
      origin?.arrival === inputs[index + 1]?.origin?.arrival ? undefined : origin?.passedOver;
    return { ...input, origin: { ...origin, passedOver }, path: names[index], content: undefined };
  });
  const served = new Map<string | undefined, Blob>([
    [`/files/${secret}/`, new Blob([JSON.stringify(names)])],
    [`/files/${secret}/inputs`, new Blob([JSON.stringify(details)])],
    ...inputs.map(({ content }, index) => [`/files/${secret}/${index}`, toBlob(content)] as const),
  ]);

  return (request, response) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    const file = served.get(request.url);
    if (!LOOPBACK_HOST.test(request.headers.host ?? ''))
      refuse(response, 403, 'Tallyglass answers only as 127.0.0.1 or localhost.');
    else if (request.method !== 'GET' && request.method !== 'HEAD')
      refuse(response, 405, 'Tallyglass takes nothing in.');
    else if (!file) serveApp(request, response, () => refuse(response, 404, 'Not found.'));
    else {
      response.writeHead(200, {
        'Content-Type': 'application/octet-stream',
        'Content-Length': file.size,
        'Cache-Control': 'no-store',
      });
      // A file that changed on disk ends the response early, which the page reports.
      pipeline(file.stream(), response).catch(() => response.destroy());
    }
  };
}
