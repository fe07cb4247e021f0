import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createInspector } from '../src/inspection/inspector.ts';
import { KINDS } from '../src/kinds.ts';
import { SCHEMA_RULE } from '../src/validators/checker.ts';
import { readingRules, UNREADABLE_RULES } from '../src/validators/reading-rules.ts';
import { createWorkspace } from '../src/worker/workspace.ts';

export const fromRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** The formats' published definitions and labelled corpus, which live beside the project. */
export const SHARED = fromRoot('../shared');
export const hasShared = existsSync(`${SHARED}/corpus/cases.json`);

export const SEED = 20_261_225;

export const exampleText = (name) => readFileSync(fromRoot(`public/examples/${name}.json`), 'utf8');
export const example = (name) => JSON.parse(exampleText(name));
export const exampleNames = () =>
  readdirSync(fromRoot('public/examples')).flatMap((file) => /^(.*)\.json$/.exec(file)?.[1] ?? []);

/** Text and bytes go in as they are, and anything else as indented JSON. */
export function toInput(content, more = {}) {
  const isRaw = typeof content === 'string' || content instanceof Uint8Array;
  return {
    id: 'a',
    revision: 0,
    path: 'report.json',
    content: new Blob([isRaw ? content : JSON.stringify(content, null, 2)]),
    ...more,
  };
}

export const inspect = (inputs) => createInspector({ kinds: KINDS }).inspect(inputs);

/** A workspace with these inputs open, and its queries as methods. */
export async function queriesOver(inputs) {
  const workspace = createWorkspace(KINDS);
  await workspace.open(inputs, () => {});
  const query =
    (name) =>
    (...args) =>
      workspace.query(name, ...args);
  return new Proxy({}, { get: (_, name) => (name === 'then' ? undefined : query(name)) });
}

export const inspectAll = (content, more = {}) => inspect([toInput(content, more)]);
export const inspectOne = async (content, more = {}) => (await inspectAll(content, more))[0];

export const rulesOf = (document) => [...new Set(document.problems.map(({ rule }) => rule))];
export const checkOf = (document, id) => document.checks.find((check) => check.id === id);

/** A copy with values set by JSON Pointer. `undefined` deletes. */
export function edited(value, edits) {
  const copy = structuredClone(value);
  for (const [pointer, replacement] of Object.entries(edits)) {
    const keys = pointer.split('/').slice(1);
    const last = keys.pop();
    const holder = keys.reduce((parent, key) => parent[key], copy);
    if (replacement !== undefined) holder[last] = replacement;
    else if (Array.isArray(holder)) holder.splice(Number(last), 1);
    else delete holder[last];
  }
  return copy;
}

/** Makes variants of a run example, by pointers that start inside its payload. */
export const payloadEditor =
  (name) =>
  (edits = {}, envelope = {}) => ({
    ...edited(
      example(name),
      Object.fromEntries(Object.entries(edits).map(([pointer, value]) => [`/payload/${pointer}`, value])),
    ),
    ...envelope,
  });

export const LOADED_KINDS = await Promise.all(
  KINDS.map(async (kind) => ({ ...kind, ...(await kind.load?.()) })),
);

export const ALL_RULES = [
  ...Object.values(UNREADABLE_RULES),
  ...readingRules,
  SCHEMA_RULE,
  ...LOADED_KINDS.flatMap(({ validator }) => validator.rules),
];
