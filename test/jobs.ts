// A user's report with a private token, its schema, and a search for that token in all that can leave.
import { gunzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { DEFAULT_DISCLOSURE } from '../src/model/sensitive.ts';
import { parsePermalink } from '../src/sharing/permalink.ts';
import { DRAFT } from './custom.ts';

export const TOKEN = 'T0KEN';

// The key is not `token`, whose value would be masked without any schema.
export const jobs = (result = 'fail') => [
  { name: 'lint', result: 'pass', ticket: `${TOKEN}-1` },
  { name: 'unit', result, ticket: `${TOKEN}-2` },
];

const subjects = { at: '/jobs/*', name: ['name'], status: 'result', success: ['pass'], failure: ['fail'] };

export const jobsSchema = (extension = { private: ['/jobs/*/ticket'] }, keywords = {}) => ({
  $schema: DRAFT,
  title: 'Jobs',
  ...keywords,
  'x-tallyglass': { subjects, ...extension },
});

export const checkWithOffered = (app) => {
  const [{ schemaId, documentIds }] = app.getState().page.offers.schemas;
  return app.chooseKind(documentIds, { schema: schemaId });
};

export async function textOfLink(link) {
  const { documents, view } = await parsePermalink(link.trim().split('#')[1]);
  return [JSON.stringify(view), ...documents.map(({ bytes }) => Buffer.from(bytes))].join('\n');
}

export function textOfHtml(html) {
  const [, data] = /id="tallyglass-documents"[^>]*>([^<]*)<\/script>(?![^]*id="tallyglass-documents")/.exec(
    html,
  );
  return html + gunzipSync(Buffer.from(data, 'base64url'));
}

async function textOfFile({ name, content }) {
  const bytes = Buffer.from(await content.arrayBuffer());
  return String(/\.(zip|xlsx)$/.test(name) ? Buffer.concat(Object.values(unzipSync(bytes))) : bytes);
}

/** The ways by which the token leaves the page that is showing, with no warning first. */
export async function silentLeaks(app, secret = TOKEN) {
  const { route, sections } = app.getState().page;
  const request = { base: 'https://a.example/', view: {}, disclosure: DEFAULT_DISCLOSURE };
  const { link, title, warnings } = await app.ask('share', { route }, request);
  const files = await app.ask('sharedFiles', { route }, DEFAULT_DISCLOSURE);
  const html = await app.ask('html', { route }, {}, DEFAULT_DISCLOSURE, new Blob([]));
  const shared = {
    link: title + (link ? await textOfLink(link) : ''),
    files: (await Promise.all(files.map(textOfFile))).join(),
    html: textOfHtml(await html.text()),
  };

  // This user turns every question down, so whatever comes out has come unannounced.
  const { agrees } = app.user;
  app.user.agrees = false;
  const exported = { markdown: await app.markdown() };
  for (const { id } of sections.filter(({ table }) => table)) {
    exported[`copy of ${id}`] = JSON.stringify(await app.copyOfTable(id, 'cells'));
    for (const format of ['csv', 'xlsx']) {
      await app.downloadTable(id, format);
      exported[`${format} of ${id}`] = (
        await Promise.all(app.user.downloads.splice(0).map(textOfFile))
      ).join();
    }
  }
  app.user.agrees = agrees;

  return Object.entries({ ...(warnings.length === 0 && shared), ...exported })
    .filter(([, text]) => text?.includes(secret))
    .map(([way]) => way);
}
