import { _, Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import standalone from 'ajv/dist/standalone/index.js';
import { runnerImport, type Plugin } from 'vite';

const SUFFIX = '?ajv';

// Ajv's ESM output still calls require() for these two, which no browser has.
const PRELUDE = `
import { fullFormats } from 'ajv-formats/dist/formats.js';
function codePoints(text) { let count = 0; for (const _ of text) count++; return count; }
`;
const REQUIRED_LENGTH = 'require("ajv/dist/runtime/ucs2length").default';

/** Our messages never read it, and it compresses badly. */
const SCHEMA_PATH = /schemaPath:"[^"]*",/g;

function compile(schema: object): string {
  const ajv = new Ajv({
    allErrors: true,
    // Errors then carry their schema, whose annotations our messages are made of.
    verbose: true,
    messages: false,
    allowUnionTypes: true,
    allowMatchingProperties: true,
    strictTypes: false,
    keywords: ['expected', 'because'],
    code: { source: true, esm: true, formats: _`fullFormats` },
  });
  addFormats(ajv);
  const code = standalone(ajv, ajv.compile(schema))
    .replaceAll(REQUIRED_LENGTH, 'codePoints')
    .replace(SCHEMA_PATH, '');
  if (code.includes('require('))
    throw new Error('The compiled schema needs an Ajv helper that PRELUDE lacks.');
  // A function that Ajv compiles at run time has its schema, from which we learn what it leaves open.
  const [, schemaName] = /const (schema\d+) =/.exec(code) ?? [];
  return `${PRELUDE}${code}\nvalidate.schema = ${schemaName};`;
}

/**
 * `import validate from './schema.ts?ajv'` gives that module's default export, compiled.
 * Compiling in the browser would need `unsafe-eval`.
 */
export function ajvPlugin(): Plugin {
  return {
    name: 'tallyglass:ajv',
    enforce: 'pre',
    async load(id) {
      if (!id.endsWith(SUFFIX)) return null;
      const file = id.slice(0, -SUFFIX.length);
      const { module, dependencies } = await runnerImport<{ default: object }>(file);
      for (const watched of [file, ...dependencies]) this.addWatchFile(watched);
      return compile(module.default);
    },
  };
}
