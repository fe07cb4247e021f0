import { readFileSync } from 'node:fs';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { CONTENT_SECURITY_POLICY } from './src/lib/policy.ts';
import { ajvPlugin, QUIET_CHECKS } from './tools/ajv-plugin.ts';
import { docsPlugin } from './tools/docs-plugin.ts';
import { collectLicences } from './tools/licences-plugin.ts';
import { CSS_TARGET, viewerPlugin } from './tools/viewer-plugin.ts';

// Workbox bundles the service worker itself, after this build.
const licences = collectLicences([
  'workbox-core',
  'workbox-precaching',
  'workbox-routing',
  'workbox-strategies',
]);

/** Adds the security policy, only in the build: the dev server needs inline scripts and a socket. */
const policyPlugin: Plugin = {
  name: 'tallyglass:policy',
  apply: 'build',
  transformIndexHtml: (html) =>
    html.replace(
      /<meta charset[^>]*>/,
      `$&\n    <meta http-equiv="Content-Security-Policy" content="${CONTENT_SECURITY_POLICY}" />`,
    ),
};

/** Publishes the schema with which editors complete and check `x-tallyglass`. */
const extensionSchemaPlugin: Plugin = {
  name: 'tallyglass:extension-schema',
  generateBundle() {
    this.emitFile({
      type: 'asset',
      fileName: 'x-tallyglass.schema.json',
      source: readFileSync('src/custom-kind/extension.schema.json'),
    });
  },
};

const offlinePlugin = VitePWA({
  registerType: 'prompt',
  injectRegister: false,
  manifest: {
    name: 'Tallyglass',
    short_name: 'Tallyglass',
    description: 'Inspect test, lint and other reports in your browser.',
    theme_color: '#1f5fbf',
    background_color: '#f6f7f9',
    icons: [192, 512].map((size) => ({
      src: `icon-${size}.png`,
      sizes: `${size}x${size}`,
      type: 'image/png',
    })),
  },
  workbox: {
    globPatterns: ['**/*.{html,js,css,json,xml,sarif,svg,txt,ttf,woff2}'],
    // Monaco is larger than the default limit.
    maximumFileSizeToCacheInBytes: 8 * 1024 * 1024,
    clientsClaim: true,
    navigateFallback: null,
    // A chat app may add a query to a link, which must open offline all the same.
    ignoreURLParametersMatching: [/^/],
  },
});

/** Has Chromium compile an entry's functions while the entry loads, and not while the first report waits. */
const eagerCompilationPlugin: Plugin = {
  name: 'tallyglass:eager',
  generateBundle: {
    order: 'post',
    handler(_, bundle) {
      for (const file of Object.values(bundle))
        if (file.type === 'chunk' && file.isEntry && file.facadeModuleId?.includes('node_modules') === false)
          file.code = `//# allFunctionsCalledOnLoad\n${file.code}`;
    },
  },
};

export default defineConfig({
  // Relative, so that the site works from any folder.
  base: './',
  plugins: [
    ajvPlugin(),
    react(),
    policyPlugin,
    eagerCompilationPlugin,
    extensionSchemaPlugin,
    viewerPlugin(),
    docsPlugin,
    licences.collector,
    licences.writer,
    offlinePlugin,
  ],
  worker: {
    format: 'es',
    plugins: () => [ajvPlugin(), eagerCompilationPlugin, licences.collector],
    rolldownOptions: { checks: QUIET_CHECKS, output: { minify: true, comments: false } },
  },
  // The dev server would find these only once the worker runs, and then reload the page.
  optimizeDeps: {
    include: [
      '@exodus/bytes/encoding-browser.js',
      '@marcbachmann/cel-js',
      '@zip.js/zip.js/lib/zip-core-custom.js',
      'ajv-formats/dist/formats.js',
      'd3-dsv',
      'jsonrepair',
      'pako',
      'saxes',
      'strip-ansi',
      'typebox/format',
      'typebox/schema',
    ],
  },
  build: {
    chunkSizeWarningLimit: 4000,
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    cssTarget: CSS_TARGET,
    rolldownOptions: { checks: QUIET_CHECKS },
  },
});
