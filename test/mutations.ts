import fc from 'fast-check';

/** Every value inside another, with the object or list that holds it. */
function listMembers(holder, found = []) {
  if (typeof holder !== 'object' || holder === null) return found;
  for (const [key, value] of Object.entries(holder)) {
    found.push({ holder, key, value });
    listMembers(value, found);
  }
  return found;
}

const EDGES = [
  null,
  true,
  false,
  '',
  ' ',
  0,
  -1,
  1,
  1.5,
  5,
  6,
  99,
  100,
  101,
  599,
  600,
  1e21,
  [],
  {},
  [null],
  [[]],
  [{}],
  { toString: 1 },
];
const TEXTS = [
  '__proto__',
  'constructor',
  'https://a.example/x',
  'https://me@a.example',
  'http://a.example',
  'no uri',
  '2026-02-30T00:00:00Z',
  '2026-02-01 00:00:00+01',
  '0.1.0-a-b',
];
const LONG = [
  32, 33, 64, 65, 100, 101, 120, 121, 128, 129, 200, 201, 300, 301, 500, 501, 1200, 1201, 2000, 2001,
].map((length) => '😀'.repeat(length));

/** Copies of the documents with a few members replaced, deleted, added or repeated. */
export function mutations(documents) {
  const all = documents.flatMap((document) => listMembers(document));
  const donors = [...new Map(all.map(({ value }) => [JSON.stringify(value), value])).values()];
  const value = fc.oneof(
    fc.constantFrom(...EDGES, ...TEXTS),
    fc.constantFrom(...LONG),
    fc.constantFrom(...donors),
  );
  const key = fc.constantFrom('novel', '__proto__', ...new Set(all.map((place) => place.key)));
  const step = fc.record({
    action: fc.constantFrom('replace', 'replace', 'delete', 'add', 'repeat'),
    place: fc.nat(),
    key,
    value,
    times: fc.constantFrom(2, 10, 11, 50, 51),
  });

  return fc
    .tuple(fc.constantFrom(...documents), fc.array(step, { maxLength: 3 }))
    .map(([original, steps]) => {
      const document = structuredClone(original);
      for (const { action, place, times, ...given } of steps) {
        const options = listMembers(document);
        const { holder = document, key: chosen = 'novel' } = options[place % options.length] ?? {};
        const isList = Array.isArray(holder);
        const name = action === 'add' && !isList ? given.key : chosen;
        if (action === 'repeat' && isList)
          holder.splice(
            0,
            holder.length,
            ...Array.from({ length: times }, () => structuredClone(holder[name])),
          );
        else if (action === 'delete' && isList) holder.splice(Number(name), 1);
        else if (action === 'delete') delete holder[name];
        else
          Object.defineProperty(holder, name, {
            value: structuredClone(given.value),
            enumerable: true,
            writable: true,
            configurable: true,
          });
      }
      return document;
    });
}
