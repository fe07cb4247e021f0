// Prints the tables of docs/performance.md. Name parts to run only those: npm run bench -- peer weight
import { once } from 'node:events';
import { createServer } from 'node:http';
import { cpus, totalmem } from 'node:os';
import { resolve } from 'node:path';
import { chromium } from 'playwright-core';
import sirv from 'sirv';
import { build } from 'vite';
import { launchOptions } from '../tools/browser.mjs';
import { againstPeer } from './against-peer.mjs';
import { badInput } from './bad-input.mjs';
import { everyday } from './everyday.mjs';
import { history } from './history.mjs';
import { htmlFile } from './html-file.mjs';
import { ownSchema } from './own-schema.mjs';
import { recursiveSchema } from './recursive-schema.mjs';
import { scaling } from './scaling.mjs';
import { weight } from './weight.mjs';
import { nights, year } from './year.mjs';

const PARTS = {
  peer: againstPeer,
  weight,
  history,
  year,
  nights,
  html: htmlFile,
  everyday,
  schema: ownSchema,
  recursive: recursiveSchema,
  bad: badInput,
  scaling,
};
const folder = resolve('bench/.work');

async function host(site) {
  const server = createServer(sirv(site)).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${server.address().port}/`;
}

await build({
  configFile: false,
  root: 'bench/peer',
  logLevel: 'error',
  build: { outDir: `${folder}/peer`, emptyOutDir: true },
});
const browser = await chromium.launch(launchOptions('chromium'));
const setting = { browser, folder, appUrl: await host('dist'), peerUrl: await host(`${folder}/peer`) };

console.log(
  `${cpus().length} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Chromium ${browser.version()}, Node ${process.versions.node}`,
);
for (const [name, part] of Object.entries(PARTS))
  if (process.argv.length === 2 || process.argv.includes(name)) await part(setting);
await browser.close();
