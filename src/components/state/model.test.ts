import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newApp } from '../../../test/app.ts';
import { inspectAll, SEED } from '../../../test/support.ts';
import { buildSummary } from '../../inspection/present.ts';
import { getInputId } from '../../model/input.ts';
import { toBlob } from '../../lib/bytes.ts';
import { getOrCreate } from '../../lib/memo.ts';
import { getLatestContent } from './input-text.ts';
import { hasUnsavedText, findStaleCause, isStale } from './state.ts';

// A user does things in any order, also while the worker is busy. The model knows only what that user typed,
// closed and agreed to, and the page must agree with it after every step.

/** Each document has a tool of its own, by which the model knows it. */
function render({ layout, documents, isBroken }) {
  const values = documents.map(({ tool, rating }) => ({ tool, rating, outcome: 'success' }));
  const text =
    layout === 'lines'
      ? values.map((value) => JSON.stringify(value)).join('\n')
      : JSON.stringify(values, null, 1);
  return isBroken ? text.replace(/,(\s*"outcome"[^{]*)$/, '$1') : text;
}

const which = fc.nat(20);
const action = (name, members = {}) => fc.record({ name: fc.constant(name), ...members });
const change = fc.constantFrom('rate', 'rate', 'delete', 'insert', 'break', 'mend', 'mend');
const ACTIONS = fc.array(
  fc.oneof(
    {
      weight: 2,
      arbitrary: action('open', {
        layout: fc.constantFrom('lines', 'array'),
        size: fc.integer({ min: 1, max: 3 }),
      }),
    },
    { weight: 6, arbitrary: action('edit', { which, place: which, change }) },
    { weight: 3, arbitrary: action('check') },
    { weight: 2, arbitrary: action('close', { which, agrees: fc.boolean() }) },
    { weight: 2, arbitrary: action('visit', { which }) },
    { weight: 3, arbitrary: action('step') },
    ...['cancel', 'back', 'save', 'pause', 'resume'].map((name) => ({
      weight: 1,
      arbitrary: action(name, { which }),
    })),
  ),
  { minLength: 10, maxLength: 40, size: 'max' },
);

function newUser(app) {
  /** By path, what the user has typed into each file and what is on their disk. */
  const files = new Map();
  let serial = 0;
  const newDocument = () => ({ tool: `t${serial++}`, rating: 3 });
  const pick = (items, index) => items[index % items.length];
  const openInputs = () => Object.entries(app.getState().texts);

  const actions = {
    open({ layout, size }) {
      const path = `f${serial++}.json`;
      const file = { layout, documents: Array.from({ length: size }, newDocument) };
      files.set(path, Object.assign(file, { onDisk: render(file) }));
      void app.openFile(file.onDisk, path);
    },
    edit({ which: index, place, change: how }) {
      const [inputId, { path, latest } = {}] = pick(openInputs(), index) ?? [];
      // The editor takes keys only once it has the text.
      if (inputId && latest.text === undefined) void app.loadText(inputId);
      if (latest?.text === undefined) return;
      const file = files.get(path);
      const at = place % file.documents.length;
      if (how === 'rate') file.documents[at].rating = 1 + ((file.documents[at].rating + place) % 7);
      if (how === 'delete' && file.documents.length > 1) file.documents.splice(at, 1);
      if (how === 'insert' && file.documents.length < 3) file.documents.splice(at, 0, newDocument());
      if (how === 'break' || how === 'mend') file.isBroken = how === 'break';
      app.edit(inputId, render(file));
    },
    close({ which: index, agrees }) {
      const tab = pick(app.tabs(), index);
      app.user.agrees = agrees;
      if (tab) void app.close(tab.id);
    },
    visit({ which: index }) {
      const tab = pick(app.tabs(), index);
      void app.navigate(tab ? { type: 'document', id: tab.id } : undefined);
    },
    async save({ which: index }) {
      const [inputId, input] = pick(openInputs(), index) ?? [];
      if (inputId) files.get(input.path).onDisk = String((await app.saved(inputId)).bytes);
    },
    check: () => void app.checkNow(),
    back: () => void app.back(),
    cancel: app.cancel,
    pause: app.pause,
    step: app.step,
    resume: app.resume,
  };
  return { files, actions };
}

async function expectNothingLost(app, files) {
  const open = new Map(Object.values(app.getState().texts).map((text) => [text.path, text]));
  const questions = app.user.questions.splice(0);
  for (const [path, file] of files) {
    const hasEdits = render(file) !== file.onDisk;
    if (app.user.agrees && questions.some((question) => question.includes(path)))
      file.agreedTo = render(file);
    if (open.has(path)) {
      expect(await toBlob(getLatestContent(open.get(path))).text()).toBe(render(file));
      if (hasEdits) expect(hasUnsavedText(app.getState())).toBe(true);
    } else if (hasEdits) expect(file.agreedTo, `${path} was closed unasked`).toBe(render(file));
  }
}

/** Most steps change no text, so what a text gives by itself is kept. */
const freshDocuments = new Map();

async function expectFreshOrStale(app, files) {
  const state = app.getState();
  expect(state.alert).toBeUndefined();
  const freshOf = async (id, name) => {
    const text = render(files.get(state.texts[getInputId(id)].path));
    const documents = await getOrCreate(freshDocuments, text, () => inspectAll(text));
    return documents[Number(/#(\d)$/.exec(name)?.[1] ?? 1) - 1];
  };
  for (const { id, name, verdict, inputIds } of app.tabs())
    if (!isStale(state, inputIds)) expect(verdict).toBe((await freshOf(id, name)).verdict);
  const shown = app.shown();
  if (!shown || app.isStale()) return;
  const fresh = await freshOf(shown.id, shown.name);
  expect([state.page.summary, shown.verdict, shown.problems]).toEqual([
    buildSummary(fresh, 'page'),
    fresh.verdict,
    fresh.problems,
  ]);
}

test('no sequence of actions loses an edit unasked, or shows an old report unmarked', async () => {
  const seen = { stale: 0, held: 0, questions: 0 };
  await fc.assert(
    fc.asyncProperty(ACTIONS, async (steps) => {
      const app = newApp();
      freshDocuments.clear();
      const { files, actions } = newUser(app);
      for (const step of [{ name: 'open', layout: 'array', size: 3 }, ...steps]) {
        await actions[step.name](step);
        await app.idle();
        seen.questions += app.user.questions.length;
        seen.stale += Number(app.isStale());
        seen.held += Number(findStaleCause(app.getState()) !== undefined);
        await expectNothingLost(app, files);
        await expectFreshOrStale(app, files);
      }

      // Once the worker has caught up, only a text that is not JSON may leave a report stale.
      await Promise.all([app.resume(), app.checkNow()]);
      const state = app.getState();
      for (const [id, { path }] of Object.entries(state.texts))
        expect(isStale(state, [id])).toBe(files.get(path).isBroken === true);
      await expectNothingLost(app, files);
      await expectFreshOrStale(app, files);
    }),
    { seed: SEED, numRuns: 150 },
  );
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(30);
});
