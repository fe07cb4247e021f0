import { mkdirSync, writeFileSync } from 'node:fs';
import { compareRun } from './documents.mjs';
import { freshPage, median, printTable, timedOpen } from './measure.mjs';

const [ROWS, ROUNDS] = [30_000, 7];

/** A schema that describes every key of the rows, behind a `$ref`, with subjects and two invariants. */
function schemaFor([row]) {
  const properties = Object.entries(row).map(([key, value]) => [
    key,
    Array.isArray(value) ? { type: 'array', items: { type: 'string' } } : { type: 'string' },
  ]);
  return {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    properties: {
      $schema: { type: 'string' },
      total: { type: 'integer' },
      rows: { type: 'array', items: { $ref: '#/$defs/row' } },
    },
    $defs: {
      row: {
        type: 'object',
        properties: Object.fromEntries(properties),
        required: Object.keys(row),
        additionalProperties: false,
      },
    },
    'x-tallyglass': {
      subjects: {
        at: '/rows/*',
        name: ['package'],
        status: 'status',
        success: ['newer'],
        failure: ['outdated'],
      },
      invariants: [
        { id: 'total', at: '/total', counts: '/rows/*' },
        { id: 'names', unique: '/rows/*/package' },
      ],
    },
  };
}

/** The same schema, with an expression in place of the status and two more as invariants. */
function withExpressions(schema) {
  const invariants = [
    { id: 'total', rule: 'self.total == size(self.rows)' },
    {
      id: 'versions',
      at: '/rows/*',
      rule: "self.status != 'newer' || self.local_version != self.remote_version",
    },
  ];
  return {
    ...schema,
    'x-tallyglass': {
      subjects: { at: '/rows/*', name: ['package'], fails: "self.status == 'outdated'" },
      invariants,
    },
  };
}

export async function ownSchema({ browser, appUrl, folder }) {
  const run = compareRun(ROWS);
  const rows = Object.values(run.payload)
    .filter((list) => list?.[0]?.package)
    .flat();
  const files = {
    'run.json': run,
    'own.json': { $schema: 'own.schema.json', total: rows.length, rows },
    'own.schema.json': schemaFor(rows),
    'cel/own.schema.json': withExpressions(schemaFor(rows)),
  };
  mkdirSync(`${folder}/cel`, { recursive: true });
  for (const [name, value] of Object.entries(files))
    writeFileSync(`${folder}/${name}`, JSON.stringify(value, null, 2));
  const cases = [
    ['As a built-in kind', ['run.json'], '[data-kind=run]'],
    ['Under a schema', ['own.json', 'own.schema.json'], '[data-kind=custom][data-verdict=consistent]'],
    [
      'With a `fails` and two `rule`s',
      ['own.json', 'cel/own.schema.json'],
      '[data-kind=custom][data-verdict=consistent]',
    ],
    ['Without one', ['own.json'], '[data-verdict=unrecognised]'],
  ];
  const times = cases.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, [, names, selector]] of cases.entries()) {
      const page = await freshPage(browser, appUrl);
      times[index].push(
        (
          await timedOpen(
            page,
            names.map((name) => `${folder}/${name}`),
            selector,
          )
        ).time,
      );
      await page.close();
    }
  }
  printTable(
    `Opening ${rows.length.toLocaleString('en')} rows: median of ${ROUNDS}`,
    ['The same rows', 'Milliseconds', 'Ratio'],
    cases.map(([title], index) => [
      title,
      median(times[index]),
      (median(times[index]) / median(times[0])).toFixed(2),
    ]),
  );
}
