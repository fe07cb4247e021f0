import { defineConfig } from 'vite';
import { ajvPlugin, QUIET_CHECKS } from './tools/ajv-plugin.ts';

/** The command is one file with its libraries inside, so the package has no run-time dependencies. */
export default defineConfig({
  plugins: [ajvPlugin()],
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: 'src/cli/main.ts',
    outDir: 'dist-cli',
    target: 'node20',
    rolldownOptions: {
      checks: QUIET_CHECKS,
      output: { entryFileNames: 'tallyglass.js', banner: '#!/usr/bin/env node', codeSplitting: false },
    },
  },
});
