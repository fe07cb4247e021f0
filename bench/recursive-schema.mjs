import { writeFileSync } from 'node:fs';
import { freshPage, median, printTable, timedOpen } from './measure.mjs';

const DEPTHS = [10, 100];
const [TESTS_PER_SUITE, ROUNDS] = [300, 5];

/** Every branch has the recursive member before its tag, so a naive check goes down once for each. */
const SCHEMA = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  oneOf: ['suite', 'group', 'test'].map((type) => ({
    properties: { children: { items: { $ref: '#' } }, name: { type: 'string' }, type: { const: type } },
    required: ['type'],
  })),
};

/** Suites inside each other, of which the innermost ends in a test of this name. */
function tree(depth, lastName) {
  let node = { name: lastName, type: 'test' };
  for (let level = 0; level < depth; level++) {
    const tests = Array.from({ length: TESTS_PER_SUITE }, (_, index) => ({
      name: `t${index}`,
      type: 'test',
    }));
    node = { children: [...tests, node], type: 'suite' };
  }
  return { $schema: 'tree.schema.json', ...node };
}

export async function recursiveSchema({ browser, appUrl, folder }) {
  const paths = [`${folder}/tree.json`, `${folder}/tree.schema.json`];
  writeFileSync(paths[1], JSON.stringify(SCHEMA));
  const rows = [];
  for (const [title, lastName, verdict] of [
    ['Valid', 'last', 'consistent'],
    ['A mistake at the bottom', 5, 'invalid'],
  ]) {
    const times = DEPTHS.map(() => []);
    for (let round = 0; round < ROUNDS; round++)
      for (const [index, depth] of DEPTHS.entries()) {
        writeFileSync(paths[0], JSON.stringify(tree(depth, lastName)));
        const page = await freshPage(browser, appUrl);
        times[index].push((await timedOpen(page, paths, `[data-kind=custom][data-verdict=${verdict}]`)).time);
        await page.close();
      }
    const [shallow, deep] = times.map(median);
    rows.push([title, shallow, deep, (deep / shallow).toFixed(1)]);
  }
  printTable(
    `Opening a tree under a recursive oneOf, with ${TESTS_PER_SUITE} tests at each level: milliseconds, median of ${ROUNDS}`,
    ['Tree', ...DEPTHS.map((depth) => `${depth} levels`), 'Ratio'],
    rows,
  );
}
