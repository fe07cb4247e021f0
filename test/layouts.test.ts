import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { afterAll, describe, expect, test } from 'vitest';
import { newApp } from './app.ts';
import { tallyglassHere } from './command-here.ts';
import { answerOf, answerOn, recipientsOf } from './histories.ts';
import { zipOf } from './sets.ts';
import { hasShared, SHARED } from './support.ts';

const cwd = mkdtempSync(`${tmpdir()}/tallyglass-`);
afterAll(() => rmSync(cwd, { recursive: true }));
const layouts = hasShared ? (await import(`${SHARED}/sets/layouts.mjs`)).makeLayouts(cwd) : [];

const filesIn = (folder) =>
  Object.fromEntries(
    readdirSync(`${cwd}/${folder}`, { recursive: true })
      .filter((path) => statSync(`${cwd}/${folder}/${path}`).isFile())
      .map((path) => [`runs/${path}`, readFileSync(`${cwd}/${folder}/${path}`)]),
  );

const expected = ({ exit, doubt, ...changes }) =>
  doubt
    ? { exit, doubts: [doubt] }
    : { exit, doubts: [], 'newly failing': changes['newly failing'], fixed: changes.fixed };

test.skipIf(!hasShared)('there are layouts for every exit status', () => {
  expect(new Set(layouts.map(({ exit }) => exit))).toEqual(new Set([0, 1, 2]));
});

describe.each(layouts.map((layout) => [layout.arguments[0], layout]))('%s', (folder, layout) => {
  test('gets its answer from the page, as a folder and as a zip, and so does whoever it is shared with', async () => {
    const files = filesIn(folder);
    for (const given of [files, { 'runs.zip': zipOf(files) }]) {
      const app = newApp();
      await app.openAll(given);
      if (layout.arguments[2]) {
        await app.openFile(readFileSync(`${cwd}/${layout.arguments[2]}`), 'schema.json');
        await app.navigate({ type: 'overview' });
        const [{ schemaId, documentIds }] = app.getState().page.offers.schemas;
        await app.chooseKind(documentIds, { schema: schemaId });
      }
      const answer = await answerOn(app);
      expect(answer).toMatchObject(expected(layout));
      if (given === files)
        for (const recipient of await recipientsOf(app)) expect(await answerOn(recipient)).toEqual(answer);
    }
  });

  test('gets its answer from the command, as a folder and as a zip', async () => {
    writeFileSync(`${cwd}/${folder}.zip`, zipOf(filesIn(folder)));
    for (const path of [folder, `${folder}.zip`]) {
      const args = ['history', ...layout.arguments.with(0, path), '--format=json', '--fail-on-regression'];
      const { stdout, status } = await tallyglassHere(args, { cwd });
      expect({ ...answerOf(JSON.parse(stdout).series), exit: status }).toMatchObject(expected(layout));
    }
  });
});
