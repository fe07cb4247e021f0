import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import open from 'open';
import { createInspector } from '../inspection/inspector.ts';
import { KINDS } from '../kinds.ts';
import { sizeOf } from '../lib/bytes.ts';
import { DEFAULT_PORT, type ServeCommand } from './arguments.ts';
import { openInputs, SITE } from './files.ts';
import { createHandler } from './handler.ts';
import { inspectPaths } from './inspect.ts';
import { warn } from './terminal.ts';

const LOOPBACK = '127.0.0.1';

async function listen(server: Server, port: number | undefined): Promise<number> {
  try {
    await once(server.listen(port ?? DEFAULT_PORT, LOOPBACK), 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    if (port !== undefined)
      throw new Error(`Port ${port} is in use. Choose another with --port.`, { cause: error });
    await once(server.listen(0, LOOPBACK), 'listening');
  }
  return (server.address() as AddressInfo).port;
}

export async function serve({ port, opensBrowser, ...sources }: ServeCommand): Promise<number> {
  const { inputs, isComplete } = await openInputs(sources, createInspector({ kinds: KINDS }));
  const refused = inputs.filter(({ content, refusal }) => refusal && sizeOf(content) === 0);
  for (const { path, refusal } of refused) warn(`Cannot open ${path}: ${refusal?.message}`);
  if (!isComplete || refused.length > 0) return 2;
  // Throws if a schema is unusable, as the other commands do.
  if (sources.schemas.length > 0 && !sources.schemas.includes('-'))
    await inspectPaths({ ...sources, files: [] });
  const secret = randomBytes(24).toString('hex');
  const server = createServer(createHandler(SITE, inputs, secret));
  const address = `http://${LOOPBACK}:${await listen(server, port)}/${inputs.length > 0 ? `#open=${secret}` : ''}`;
  process.stdout.write(`Tallyglass is at ${address}\nPress Ctrl+C to stop.\n`);
  if (opensBrowser) {
    const giveUp = (): void => warn('Could not start a browser. Open that address in one.');
    await open(address).then((browser) => browser.on('error', giveUp), giveUp);
  }
  return 0;
}
