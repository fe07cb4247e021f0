import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import open from 'open';
import { getByteLength } from '../lib/bytes.ts';
import { quote } from '../lib/words.ts';
import { ManyErrors, UsageError } from '../library/errors.ts';
import { SITE } from '../library/files.ts';
import { inspectPaths } from '../library/inspect.ts';
import { type Call, DEFAULT_PORT } from '../library/options.ts';
import { createHandler } from './handler.ts';
import { openServedFiles } from './served-files.ts';
import { warn } from './terminal.ts';

const LOOPBACK = '127.0.0.1';

function parsePort(given: string | undefined): number | undefined {
  if (given === undefined) return undefined;
  if (/^\d+$/.test(given) && Number(given) <= 65_535) return Number(given);
  throw new UsageError(`--port takes a number from 0 to 65535, not ${quote(given)}.`);
}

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

export async function serve(call: Call): Promise<number> {
  const port = parsePort(call.port);
  const files = await openServedFiles(call);
  const { inputs, unopened, schema } = files;
  const refused = inputs.filter(
    ({ content, refusal, origin }) => refusal && getByteLength(content) === 0 && origin?.root === undefined,
  );
  const errors = [
    ...unopened.map(({ message }) => message),
    ...refused.map(({ path, refusal }) => `Cannot open ${path}: ${refusal?.message}`),
  ];
  if (errors.length > 0) throw new ManyErrors(errors);
  // Throws if a schema is unusable, as the other commands do.
  if (schema.length > 0) await inspectPaths({ inputs: [], schema, warn });
  const secret = randomBytes(24).toString('hex');
  const server = createServer(createHandler(SITE, files, secret));
  const address = `http://${LOOPBACK}:${await listen(server, port)}/${inputs.length > 0 ? `#open=${secret}` : ''}`;
  process.stdout.write(`Tallyglass is at ${address}\nPress Ctrl+C to stop.\n`);
  if (!call.noOpen) {
    const giveUp = (): void => warn('Could not start a browser. Open that address in one.');
    await open(address).then((browser) => browser.on('error', giveUp), giveUp);
  }
  return 0;
}
