import { fileURLToPath } from 'node:url';
import { _, Ajv, type KeywordCxt, Name, str } from 'ajv';
import addFormats from 'ajv-formats';
import standalone from 'ajv/dist/standalone/index.js';
import { runnerImport, type Plugin } from 'vite';

const QUERY = /\?ajv(?:=(\w+))?$/;

/** The imports and variables that the edited code refers to. */
const PRELUDE = `
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { CompiledRun } from ${JSON.stringify(fileURLToPath(new URL('../src/json-schema/compiled.ts', import.meta.url)))};
function codePoints(text) { let count = 0; for (const _ of text) count++; return count; }
let run;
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
    replace: (_match, _name, error) => (error === '{}' ? '' : `run.onError(${error});`),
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

/** Ajv's `anyOf` and `oneOf` discard errors afterwards. This version makes each branch a function for `CompiledRun` to try. */
function writeUnion(context: KeywordCxt): void {
  const { gen, keyword, schemaValue, data, it } = context;
  const branches = (context.schema as unknown[]).map((_branch, schemaProp) => {
    const name = gen.name('branch');
    gen.func(name, _``, false, () => {
      gen.code(_`let errors = 0`);
      context.subschema({ keyword, schemaProp, compositeRule: true }, gen.name('valid'));
      gen.code(_`return errors`);
    });
    return name;
  });
  const list = branches.reduce((code, name) => _`${code}${name},`, _``);
  const union = _`{keyword: ${keyword}, instancePath: ${str`${new Name('instancePath')}${it.errorPath}`}, parentSchema: ${it.topSchemaRef}${it.schemaPath}, data: ${data}}`;
  gen.if(_`!run.fitsUnion(${union}, ${schemaValue}, [${list}])`, _`errors++`);
}

function generate(schema: object): { code: string; schemaName: string } {
  const ajv = new Ajv({
    allErrors: true,
    // Errors then carry their schema, whose annotations our messages are made of.
    verbose: true,
    messages: false,
    allowUnionTypes: true,
    allowMatchingProperties: true,
    strictTypes: false,
    // The meta-schema has unions, and ours run only in the edited code.
    validateSchema: false,
    loopRequired: 9,
    keywords: ['expected', 'because'],
    code: { source: true, esm: true, formats: _`fullFormats` },
  });
  addFormats(ajv);
  for (const keyword of ['anyOf', 'oneOf'])
    ajv.removeKeyword(keyword).addKeyword({ keyword, code: writeUnion });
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
  if ((key === 'if' || key === 'not') && /"(\$ref|oneOf)":/.test(JSON.stringify(value)))
    throw new Error(`A built-in schema cannot have a $ref or a oneOf inside “${key}”.`);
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
  eachError(value, onError) { run = new CompiledRun(onError); validate(value); run = undefined; },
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
