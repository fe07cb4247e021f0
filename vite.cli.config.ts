import { readFileSync } from 'node:fs';
import { defineConfig, type Plugin } from 'vite';
import { ajvPlugin, QUIET_CHECKS } from './tools/ajv-plugin.ts';

const typesPlugin: Plugin = {
  name: 'tallyglass:types',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'index.d.ts', source: readFileSync('src/library/api.d.ts') });
  },
};

/** The command and the library have their dependencies inside, so the package needs none. */
export default defineConfig({
  plugins: [ajvPlugin(), typesPlugin],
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
        // All lie in one folder, since the app is found beside it.
        entryFileNames: '[name].js',
        chunkFileNames: '[name]-[hash].js',
        banner: ({ name }) => (name === 'tallyglass' ? '#!/usr/bin/env node' : ''),
      },
    },
  },
});
