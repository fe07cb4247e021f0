import { readFileSync } from 'node:fs';
import { defineConfig, type Plugin } from 'vite';
import { ajvPlugin, QUIET_CHECKS } from './tools/ajv-plugin.ts';
import { collectLicences } from './tools/licences-plugin.ts';

const licences = collectLicences();

const typesPlugin: Plugin = {
  name: 'tallyglass:types',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'index.d.ts', source: readFileSync('src/library/api.d.ts') });
  },
};

/** The command and the library have their dependencies inside, so the package needs none. */
export default defineConfig({
  plugins: [ajvPlugin(), typesPlugin, licences.collector, licences.writer],
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: true,
    ssrEmitAssets: true,
    outDir: 'dist-cli',
    target: 'node20',
    rolldownOptions: {
      input: { tallyglass: 'src/cli/main.ts', index: 'src/library/index.ts' },
      checks: QUIET_CHECKS,
      output: {
        // Every chunk is in the one folder, since any of them may look for the app at ../dist/.
        entryFileNames: '[name].js',
        chunkFileNames: '[name]-[hash].js',
        banner: ({ name }) => (name === 'tallyglass' ? '#!/usr/bin/env node' : ''),
      },
    },
  },
});
