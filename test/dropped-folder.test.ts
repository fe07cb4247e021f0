import { expect, test } from 'vitest';
import { listDroppedFiles } from '../src/components/app/given-files.ts';
import { newApp } from './app.ts';
import { reviewLine } from './texts.ts';

const deny = (_, reject) => reject(new DOMException('An attempt was made to write to a file.'));
const file = (name, read = (give) => give(new Blob([reviewLine]))) => ({ name, file: read });
const folder = (name, entries) => ({
  name,
  isDirectory: true,
  createReader: () => ({ readEntries: entries ? (give) => give(entries.splice(0)) : deny }),
});

async function drop(entry) {
  const app = newApp();
  await app.openFiles(
    listDroppedFiles({ items: [{ webkitGetAsEntry: () => entry, getAsFile: () => null }] }),
  );
  return app;
}

test('what cannot be read in a dropped folder is named, and the rest opens', async () => {
  const app = await drop(folder('out', [file('a.json'), file('b.json', deny), folder('locked')]));
  const { checked, alert } = app.getState();
  expect([alert, checked.map(({ path, refusal }) => [path, refusal?.message])]).toEqual([
    undefined,
    [
      ['out/a.json', undefined],
      ['out/b.json', expect.stringContaining('file could not be read')],
      ['out/locked', expect.stringContaining('folder could not be read')],
    ],
  ]);
});

test('a dropped folder that cannot be read at all says so', async () => {
  expect((await drop(folder('locked'))).getState().alert).toContain('folder could not be read');
});
