import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import react from '@vitejs/plugin-react';
import { build, type Plugin, type Rolldown } from 'vite';
import { escapeHtml } from '../src/lib/html.ts';
import { VIEWER_FILE, VIEWER_FOOTER } from '../src/sharing/html-file.ts';
import { ajvPlugin, QUIET_CHECKS } from './ajv-plugin.ts';
import { collectLicences } from './licences-plugin.ts';

/** The first versions with light-dark(), which the themes need. */
export const CSS_TARGET = ['chrome123', 'firefox125', 'safari17.5'];

/** Unpacks and starts the viewer, which is gzipped to a third of its size. The policy allows both scripts by their hashes. */
const UNPACKER = `
const packed = Uint8Array.from(atob(document.getElementById('tallyglass-viewer').textContent), (byte) => byte.charCodeAt(0));
const script = document.createElement('script');
script.type = 'module';
script.textContent = await new Response(new Response(packed).body.pipeThrough(new DecompressionStream('gzip'))).text();
document.head.append(script);
`.replaceAll('\n', '');

const toPolicyHash = (script: string): string =>
  `'sha256-${createHash('sha256').update(script).digest('base64')}'`;

const toAscii = (css: string): string =>
  css.replace(/[^\n -~]/gu, (character) => `\\${character.codePointAt(0)?.toString(16)} `);

async function buildViewer(): Promise<string> {
  const licences = collectLicences();
  const { output } = (await build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    plugins: [ajvPlugin(), react(), licences.collector],
    // A module worker does not start from file://.
    worker: {
      format: 'iife',
      plugins: () => [ajvPlugin(), licences.collector],
      rolldownOptions: { checks: QUIET_CHECKS, output: { codeSplitting: false } },
    },
    build: {
      write: false,
      cssCodeSplit: false,
      cssTarget: CSS_TARGET,
      chunkSizeWarningLimit: Infinity,
      modulePreload: false,
      rolldownOptions: {
        input: 'src/components/viewer.tsx',
        output: { codeSplitting: false },
        checks: QUIET_CHECKS,
      },
    },
  })) as Rolldown.RolldownOutput;
  const script = output[0].code;
  const style = output.flatMap((file) =>
    file.type === 'asset' && file.fileName.endsWith('.css') ? [String(file.source)] : [],
  );
  style.push(readFileSync('src/components/licences.css', 'utf8'));
  const policy = [
    "default-src 'none'",
    `script-src ${toPolicyHash(UNPACKER)} ${toPolicyHash(script)}`,
    'worker-src blob:',
    "style-src 'unsafe-inline'",
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return [
    `<meta data-viewer http-equiv="Content-Security-Policy" content="${policy.join('; ')}">`,
    `<link data-viewer rel="icon" href="data:image/svg+xml;base64,${readFileSync('public/icon.svg', 'base64')}">`,
    `<style data-viewer>${toAscii(style.join(''))}</style>`,
    `<script data-viewer id="tallyglass-viewer" type="text/plain">${gzipSync(script, { level: 9 }).toString('base64')}</script>`,
    `<script data-viewer type="module">${UNPACKER}</script>`,
    `${VIEWER_FOOTER} class="licences"><details><summary>Licences</summary><pre>${escapeHtml(licences.formatNotices())}</pre></details></footer>`,
  ].join('\n');
}

/** Builds the app a second time, as the part that every HTML file has in common. */
export function viewerPlugin(): Plugin {
  return {
    name: 'tallyglass:viewer',
    async generateBundle() {
      this.emitFile({ type: 'asset', fileName: VIEWER_FILE, source: await buildViewer() });
    },
    configureServer({ middlewares }) {
      middlewares.use(
        `/${VIEWER_FILE}`,
        (_, response, fail) => void buildViewer().then((viewer) => response.end(viewer), fail),
      );
    },
  };
}
