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

/** Our messages never read these parts of an error, and they compress badly. */
const UNREAD =
  /schemaPath:"[^"]*",|,schema:(?:schema\d+(?:\.\w+|\[(?:"[^"]*"|\d+)\])*|"\w*"|false|-?\d+)(?=,parentSchema)/g;
const UNREAD_PARAMETERS = /(keyword:"(?:type|enum|const|minimum|maximum)",params:)\{[^{}]*\}/g;

/** Ajv would keep every error, which for a million bad rows is gigabytes. Each is handed on instead. */
const KEEPING_ERROR =
  /const (err\d+) = (\{.*?\});if\(vErrors === null\)\{vErrors = \[\1\];\}else \{vErrors\.push\(\1\);\}/g;

function compile(schema: object): string {
  const ajv = new Ajv({
    allErrors: true,
    // Errors then carry their schema, whose annotations our messages are made of.
    verbose: true,
    messages: false,
    allowUnionTypes: true,
    allowMatchingProperties: true,
    strictTypes: false,
    // Written out, the tests for a row's keys are faster, and as a loop those for a long list of keys are smaller.
    loopRequired: 9,
    keywords: ['expected', 'because'],
    code: { source: true, esm: true, formats: _`fullFormats` },
  });
  addFormats(ajv);
  const code = standalone(ajv, ajv.compile(schema))
    .replaceAll(REQUIRED_LENGTH, 'codePoints')
    .replace(UNREAD, '')
    .replace(UNREAD_PARAMETERS, '$1{}')
    // The errors of an `if` or a `not` are empty, and only counted.
    .replace(KEEPING_ERROR, (_found, _name, error: string) => (error === '{}' ? '' : `onError(${error});`));
  if (/vErrors\.(push|concat)|keyword:"(anyOf|oneOf|contains)"/.test(code))
    throw new Error('The compiled schema keeps or takes back errors, so they cannot be handed on.');
  if (code.includes('require('))
    throw new Error('The compiled schema needs an Ajv helper that PRELUDE lacks.');
  // From the schema itself we learn what it leaves open.
  const [, schemaName] = /const (schema\d+) =/.exec(code) ?? [];
  return `${PRELUDE}let onError;${code.replace(/export default \w+;/, '')}
export default { schema: ${schemaName}, eachError(value, own) { onError = own; validate(value); onError = undefined; } };`;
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

/** Compiling the schemas is much of a build, so every build with this plugin would print advice on its timing. */
export const QUIET_CHECKS = { bundlerTimings: false };
