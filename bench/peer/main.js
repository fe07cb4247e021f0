// vanilla-jsoneditor in table mode over a compare run's keep rows. With ?floor, only reading and parsing.
import { createAjvValidator, createJSONEditor } from 'vanilla-jsoneditor';

const TEXTS = [
  'package',
  'local_version',
  'remote_version',
  'status',
  'reading',
  'diff',
  'reason',
  'cause',
  'error',
];
const properties = {
  ...Object.fromEntries(TEXTS.map((key) => [key, { type: 'string' }])),
  further_findings: { type: 'array', items: { type: 'string' } },
};
const validator = createAjvValidator({
  schema: { type: 'array', items: { type: 'object', properties, required: Object.keys(properties) } },
});

const holder = document.querySelector('#editor');
const editor =
  location.search === '?floor'
    ? undefined
    : createJSONEditor({ target: holder, props: { mode: 'table', content: { json: [] }, validator } });

document.querySelector('input').addEventListener('change', async ({ target }) => {
  const { payload } = JSON.parse(await target.files[0].text());
  if (editor) editor.set({ json: payload.keep });
  else holder.dataset.parsed = String(payload.keep.length);
});
