import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newApp } from './app.ts';
import { answerOn, recipientsOf } from './histories.ts';
import { validateRun, zipOf } from './sets.ts';
import { SEED } from './support.ts';

// A random history is written in a random layout under random names, with one regression or without.

const word = fc.stringMatching(/^[g-z]{3,7}$/);
const hash = fc.stringMatching(/^[a-f][0-9a-f]{6,11}$/);
const dayOf = (start, night) => new Date(Date.UTC(2026, 0, start + night)).toISOString().slice(0, 10);

const STAMPS = {
  number: ({ start, names }, night) => `${names[0]}-${start + night}`,
  bare: ({ start }, night) => `${start + night * 7}`,
  date: ({ start }, night) => dayOf(start, night),
  compact: ({ start, names }, night) => `${names[0]}_${dayOf(start, night).replaceAll('-', '')}`,
  months: ({ start }, night) => dayOf(start, night).replace(/-(\d+)$/, '/$1'),
  folders: ({ start }, night) => dayOf(start, night).replaceAll('-', '/'),
  dayFirst: ({ start }, night) => dayOf(start, night).split('-').toReversed().join('.'),
  clock: ({ start }, night, file) => `${dayOf(start, night)}T03-0${(night + file) % 10}-17Z`,
  commit: ({ start, hashes }, night) => `${start + night}-${hashes[night]}`,
};

const layouts = fc.record({
  stamp: fc.constantFrom(...Object.keys(STAMPS)),
  start: fc.integer({ min: 1, max: 360 }),
  names: fc.uniqueArray(word, { minLength: 8, maxLength: 8 }),
  hashes: fc.uniqueArray(hash, { minLength: 6, maxLength: 6 }),
  jobs: fc.integer({ min: 1, max: 2 }),
  jobStyle: fc.constantFrom('before', 'after', 'version', 'suite'),
  shards: fc.integer({ min: 1, max: 4 }),
  shardStyle: fc.constantFrom('number', 'of', 'name', 'moving'),
  separator: fc.constantFrom('/', '-', '_'),
  hasLatest: fc.boolean(),
  hasStray: fc.boolean(),
  isZip: fc.boolean(),
});

const SUBJECTS = 8;
const stories = fc.integer({ min: 3, max: 6 }).chain((nights) =>
  fc.array(fc.string({ unit: fc.constantFrom('P', 'P', 'P', 'F'), minLength: nights, maxLength: nights }), {
    minLength: 2 * SUBJECTS,
    maxLength: 2 * SUBJECTS,
  }),
);

function write(layout, marks) {
  const { stamp, names, jobs, jobStyle, shards, shardStyle, separator } = layout;
  const files = {};
  for (let night = 0; night < marks[0].length; night++)
    for (let job = 0; job < jobs; job++)
      for (let shard = 0; shard < shards; shard++) {
        const shift = shardStyle === 'moving' ? night : 0;
        const rows = marks
          .slice(job * SUBJECTS, (job + 1) * SUBJECTS)
          .map((story, index) => [`${jobStyle === 'suite' ? job : ''}s${index}`, story[night]])
          // One subject moves to another shard each night.
          .filter((_, index) => (index === 0 ? shift : index) % shards === shard);
        const jobName = jobs > 1 && (jobStyle === 'version' ? `${names[1]}-${20 + 2 * job}` : names[1 + job]);
        const isBefore = jobStyle === 'before' || jobStyle === 'suite';
        const shardName =
          { of: `${shard + 1}-of-${shards}`, name: names[3 + shard] }[shardStyle] ??
          `${names[3]}-${shard + 1}`;
        const rest = [
          STAMPS[stamp](layout, night, shard + job),
          !isBefore && jobName,
          shards > 1 && shardName,
        ];
        const path = `runs/${isBefore && jobName ? `${jobName}/` : ''}${rest.filter(Boolean).join(separator)}.json`;
        files[path] = validateRun(Object.fromEntries(rows));
      }
  if (layout.hasLatest) files[`runs/${names[7]}.json`] = Object.values(files).at(-1);
  if (layout.hasStray) files[`runs/${names[7]}.config.json`] = { keep: 30 };
  return layout.isZip ? { 'runs.zip': zipOf(files) } : files;
}

test('the gate never passes a regression, and passes a calm history, whatever the layout', async () => {
  await fc.assert(
    fc.asyncProperty(layouts, stories, fc.nat(), async (layout, given, seed) => {
      // Nothing newly fails, since the last night fails only what the night before did.
      const calm = given.map((story) => story.replace(/PF$/, 'PP'));
      const victim = seed % (layout.jobs * SUBJECTS);
      const regressed = calm.with(victim, `${calm[victim].slice(0, -2)}PF`);
      const apps = [newApp(), newApp()];
      await apps[0].openAll(write(layout, calm));
      await apps[1].openAll(write(layout, regressed));
      expect(await answerOn(apps[0])).toMatchObject({ exit: 0, doubts: [] });
      const answer = await answerOn(apps[1]);
      expect(answer).toMatchObject({
        exit: 1,
        'newly failing': [expect.stringMatching(`s${victim % SUBJECTS}$`)],
      });
      if (seed % 5 === 0)
        for (const recipient of await recipientsOf(apps[1]))
          expect(await answerOn(recipient)).toEqual(answer);
    }),
    { seed: SEED, numRuns: 25 },
  );
});
