import { zipSync } from 'fflate';
import { toPaths } from '../src/components/state/attaching.ts';
import { newApp } from './app.ts';

export const SHOT = '/ci/shop/test-results/pay/test-failed-1.png';

/** Bytes that start as a PNG does, and end in a word by which a test knows them. */
export const png = (word) =>
  Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n\0 ', 'latin1'), Buffer.from(word)]);

export const toAttachment = (given) =>
  typeof given === 'string' ? { name: given.split('/').at(-1), path: given } : given;

/** A Playwright report with one failed test for each list of attachments. */
export const report = (...lists) =>
  JSON.stringify({
    config: { rootDir: '/ci/shop', projects: [] },
    errors: [],
    suites: [
      {
        title: 'shop.spec.js',
        specs: lists.map((list, index) => ({
          title: `test ${index}`,
          tests: [
            { status: 'unexpected', results: [{ status: 'failed', attachments: list.map(toAttachment) }] },
          ],
        })),
      },
    ],
  });

export const inline = (name, contentType, body) => ({
  name,
  contentType,
  body: Buffer.from(body).toString('base64'),
});
export const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)])));
export const toGiven = (files) =>
  Object.entries(files).map(([path, content]) => ({
    path,
    content: new Blob([content]),
    root: /^(.*?)\//.exec(path)?.[1],
  }));

export async function opened(files) {
  const app = newApp();
  await app.openFiles(toGiven(files));
  return app;
}

/** What the page shows for each attachment of an attempt: its last word, or why it is missing. */
export async function show(app, attachments, name = 'e2e.json') {
  const { attachmentFiles: files, checked } = app.getState();
  const id = `${checked.findLast(({ path }) => path.endsWith(name)).id}:0`;
  const found = await app.ask('attachments', id, attachments.map(toAttachment), toPaths(files));
  const read = async (attachment) => {
    if (attachment.missing) return [attachment.missing, attachment.folder].filter(Boolean).join(': ');
    const { content } = await app.ask('attachmentContent', id, attachment, files[attachment.file]);
    return (await content.text()).split(' ').at(-1);
  };
  return Promise.all(found.map(read));
}
