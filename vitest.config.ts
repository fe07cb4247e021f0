import { defineConfig } from 'vitest/config';
import { ajvPlugin } from './tools/ajv-plugin.ts';

export default defineConfig({
  plugins: [ajvPlugin()],
  test: {
    include: ['{src,test}/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    setupFiles: ['test/setup.ts'],
    isolate: false,
    // The tests make much short-lived garbage, which a larger young generation collects in fewer passes.
    execArgv: ['--max-semi-space-size=64'],
    maxWorkers: '100%',
  },
});
