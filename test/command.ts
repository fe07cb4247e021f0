import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

/** The built command. `npm test` builds it first. */
export const COMMAND = fileURLToPath(new URL('../dist-cli/tallyglass.js', import.meta.url));

export const EXAMPLES = fileURLToPath(new URL('../public/examples', import.meta.url));

/** Runs it in an empty environment, so that no setting of the machine changes the result or slows the start. */
export function tallyglass(args, options = {}) {
  return spawnSync(process.execPath, [COMMAND, ...args], {
    cwd: EXAMPLES,
    env: {},
    encoding: 'utf8',
    ...options,
  });
}

/** Starts the server on a free port, and gives the address that it prints. */
export async function startServer(args = [], { command = [process.execPath, COMMAND], input = '' } = {}) {
  const server = spawn(command[0], [...command.slice(1), ...args, '--port', '0', '--no-open'], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  server.stdin.end(input);
  const [output] = await once(server.stdout, 'data');
  return { url: new URL(/http\S+/.exec(String(output))[0]), stop: () => server.kill() };
}

const decode = (text) => text.replace(/%(25|0A|0D|3A|2C)/g, decodeURIComponent);

/** Reads the workflow commands of an output, as GitHub's runner does. */
export const parseAnnotations = (output) =>
  [...output.matchAll(/^\s*::(\w+) ?(.*?)::(.*)$/gm)].map(([, level, properties, message]) => ({
    level,
    properties: Object.fromEntries(properties.split(',').map((pair) => pair.split(/=(.*)/, 2).map(decode))),
    message: decode(message),
  }));
