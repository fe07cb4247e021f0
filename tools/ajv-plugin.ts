import { _, Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import standalone from 'ajv/dist/standalone/index.js';
import { runnerImport, type Plugin } from 'vite';

const QUERY = /\?ajv(?:=(\w+))?$/;

/** The imports and variables that the edited code refers to. */
const PRELUDE = `
import { fullFormats } from 'ajv-formats/dist/formats.js';
function codePoints(text) { let count = 0; for (const _ of text) count++; return count; }
let report;
`;

/**
 * Ajv would keep every error, which for a million bad rows is gigabytes, so these edits report each error at once.
 * Leaving the errors to the interpreter needs no edits, but takes twice as long on a file full of errors.
 */
const EDITS: readonly { purpose: string; pattern: RegExp; replace: (...match: string[]) => string }[] = [
  {
    purpose: 'reports an error without keeping it',
    pattern:
      /const (err\d+) = (\{.*?\});if\(vErrors === null\)\{vErrors = \[\1\];\}else \{vErrors\.push\(\1\);\}/g,
    // The errors inside an `if` or a `not` are empty, and only counted.
    replace: (_match, _name, error) => (error === '{}' ? '' : `report(${error});`),
  },
  {
    purpose: 'counts the failure of a $ref',
    pattern: /vErrors = vErrors === null \? [\w.]+ : vErrors\.concat\([\w.]+\);errors = vErrors\.length;/g,
    replace: () => 'errors++;',
  },
  {
    purpose: 'measures a text without require(), which no browser has',
    pattern: /require\("ajv\/dist\/runtime\/ucs2length"\)\.default/g,
    replace: () => 'codePoints',
  },
  {
    purpose: 'leaves out where in the schema an error is, which no message reads',
    pattern:
      /schemaPath:"(?:[^"\\]|\\.)*",|,schema:(?:[\w.]+(?:\["[^"]*"\]|\[\d+\]|[\w.])*|"[^"]*")(?=,parentSchema:)/g,
    replace: () => '',
  },
  { purpose: 'frees the default export', pattern: /export default \w+;/g, replace: () => '' },
];

/** A schema whose code needs every edit. */
const PROBE_SCHEMA = { maxLength: 1, items: { $ref: '#' } };

function generate(schema: object): { code: string; schemaName: string } {
  const ajv = new Ajv({
    allErrors: true,
    // Errors then carry their schema, whose annotations our messages are made of.
    verbose: true,
    messages: false,
    allowUnionTypes: true,
    allowMatchingProperties: true,
    strictTypes: false,
    // `compile` checks the schema with one shared Ajv, which builds the meta-schema only once.
    validateSchema: false,
    loopRequired: 9,
    keywords: ['expected', 'because'],
    code: { source: true, esm: true, formats: _`fullFormats` },
  });
  addFormats(ajv);
  const code = standalone(ajv, ajv.compile(schema));
  return { code, schemaName: String(ajv.scope.getValue('schema', schema)) };
}

/** Fails unless every edit finds its text in this code. */
export function checkEdits(code: string): void {
  const missed = EDITS.find(({ pattern }) => code.search(pattern) < 0);
  if (missed)
    throw new Error(
      `Ajv's output has changed: the edit that ${missed.purpose} no longer matches. Update tools/ajv-plugin.ts, or install the Ajv of package.json.`,
    );
}

/** Rejects keywords that try a subschema and discard its errors, since the edited code reports each error at once. */
function refuseUnsupportedKeywords(key: string, value: unknown): unknown {
  if (key === 'contains') throw new Error('A built-in schema cannot use contains. Write a rule instead.');
  if (key === 'anyOf' || key === 'oneOf')
    throw new Error(`A built-in schema cannot use ${key}. Use a list of types, or “if” and “then”.`);
  if ((key === 'if' || key === 'not') && JSON.stringify(value).includes('"$ref":'))
    throw new Error(`A built-in schema cannot have a $ref inside “${key}”.`);
  return value;
}

const metaSchemaChecker = new Ajv();

/** The source of a module whose default export is the schema as a `SchemaCheck`. */
export function compile(schema: object): string {
  void metaSchemaChecker.validateSchema(schema, true);
  JSON.stringify(schema, refuseUnsupportedKeywords);
  const { code, schemaName } = generate(schema);
  const edited = EDITS.reduce((text, { pattern, replace }) => text.replace(pattern, replace), code);
  const [unedited] = /vErrors\.(?:push|concat)|require\([^)]*\)/.exec(edited) ?? [];
  if (unedited) throw new Error(`tools/ajv-plugin.ts has no edit for ${unedited} in this schema's code.`);
  return `${PRELUDE}${edited}
export default {
  schema: ${schemaName},
  eachError(value, onError) { report = onError; validate(value); report = undefined; },
};`;
}

/** While a module is run to read its schema, its own `?ajv` imports are empty. So it may import itself. */
const emptyChecksPlugin: Plugin = {
  name: 'tallyglass:empty-checks',
  enforce: 'pre',
  load: (id) => (QUERY.test(id) ? 'export default {};' : null),
};

/**
 * `import check from './x.ts?ajv'` gives that module's default export, or else its export `schema`, compiled.
 * `?ajv=name` compiles the export of that name. Compiling in the browser would need `unsafe-eval`.
 */
export function ajvPlugin(): Plugin {
  checkEdits(generate(PROBE_SCHEMA).code);
  return {
    name: 'tallyglass:ajv',
    enforce: 'pre',
    async load(id) {
      const query = QUERY.exec(id);
      if (!query) return null;
      const file = id.slice(0, query.index);
      const { module, dependencies } = await runnerImport<Record<string, object | undefined>>(file, {
        plugins: [emptyChecksPlugin],
      });
      for (const watched of [file, ...dependencies]) this.addWatchFile(watched.replace(QUERY, ''));
      const name = query[1] ?? ('default' in module ? 'default' : 'schema');
      return compile(module[name] ?? this.error(`${file} has no export “${name}” to compile.`));
    },
  };
}

/** Compiling the schemas is much of a build, so every build with this plugin would print advice on its timing. */
export const QUIET_CHECKS = { bundlerTimings: false };
