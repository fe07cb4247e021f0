import { rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tallyglassHere } from './command-here.ts';
import { junit } from './everyday-reports.ts';
import { answerOf, answerOn, opened, recipientsOf } from './histories.ts';
import { validateRun, writeFolder, zipOf } from './sets.ts';
import { SEED } from './support.ts';

// A random history is written in a random layout under random names, with one regression or without.

const word = fc.stringMatching(/^[g-z]{5,7}$/);
const hash = fc.stringMatching(/^[a-f][0-9a-f]{6,11}$/);
const dayOf = (start, night) => new Date(Date.UTC(2026, 0, start + night)).toISOString().slice(0, 10);

/** Names that plainly say that they are runs. */
const SURE_RUNS = {
  build: ({ start }, night) => `build-${start + night}`,
  date: ({ start }, night) => dayOf(start, night),
  compact: ({ start, names }, night) => `${names[0]}_${dayOf(start, night).replaceAll('-', '')}`,
  months: ({ start }, night) => dayOf(start, night).replace(/-(\d+)$/, '/$1'),
  folders: ({ start }, night) => dayOf(start, night).replaceAll('-', '/'),
  dayFirst: ({ start }, night) => dayOf(start, night).split('-').toReversed().join('.'),
  clock: ({ start }, night, file) => `${dayOf(start, night)}T03-0${(night + file) % 10}-17Z`,
};
const RUNS = {
  ...SURE_RUNS,
  number: ({ start, names }, night) => `${names[0]}-${start + night}`,
  bare: ({ start }, night) => `${start + night * 7}`,
  commit: ({ start, hashes }, night) => `${start + night}-${hashes[night]}`,
  changing: ({ start, names }, night) => `${names[night % 2 ? 0 : 7]}-${start + night}`,
};
const JOBS = {
  word: ({ names }, job) => names[1 + job],
  version: (_, job) => `node-${20 + 2 * job}`,
  number: ({ names }, job) => `${names[1]}-${20 + 2 * job}`,
  id: ({ names }, job, night) => `${names[1 + job]}-${5000 + night * 9 + job}`,
};

const layouts = fc.record({
  runStyle: fc.constantFrom(...Object.keys(RUNS)),
  start: fc.integer({ min: 1, max: 360 }),
  names: fc.uniqueArray(word, { minLength: 9, maxLength: 9 }),
  hashes: fc.uniqueArray(hash, { minLength: 5, maxLength: 5 }),
  jobs: fc.integer({ min: 1, max: 2 }),
  jobStyle: fc.constantFrom(...Object.keys(JOBS)),
  isJobFirst: fc.boolean(),
  parts: fc.integer({ min: 1, max: 3 }),
  // Between shards one test moves each night. Each package has a test that has the same name in all of them.
  partStyle: fc.constantFrom('shard', 'package'),
  hasRerun: fc.boolean(),
  separator: fc.constantFrom('/', '-', '_'),
  isJunit: fc.boolean(),
  hasLatest: fc.boolean(),
  isZip: fc.boolean(),
});

const TESTS = 12;
const stories = fc.integer({ min: 2, max: 5 }).chain((nights) =>
  fc.array(fc.string({ unit: fc.constantFrom('P', 'P', 'F'), minLength: nights, maxLength: nights }), {
    minLength: 2 * TESTS,
    maxLength: 2 * TESTS,
  }),
);

function write(layout, marks) {
  const { names, jobs, parts, partStyle, separator, isJunit } = layout;
  const files = {};
  const nights = marks[0].length;
  for (let night = 0; night < nights; night++)
    for (let job = 0; job < jobs; job++)
      for (let part = 0; part < parts; part++) {
        const isShard = partStyle === 'shard';
        const rows = marks
          .slice(job * TESTS, (job + 1) * TESTS)
          .map((story, index) => [
            !isShard && index < parts ? 'loads' : `t${'abcdefghijkl'[index]}`,
            story[night],
          ])
          .filter((_, index) => (isShard && index === 0 ? night : index) % parts === part);
        const jobName = jobs > 1 && JOBS[layout.jobStyle](layout, job, night);
        const run = RUNS[layout.runStyle](layout, night, part + job);
        const partName = parts > 1 && (isShard ? `shard-${part + 1}` : names[3 + part]);
        // Of the newest run, the first part of each job was run a second time, with the same results.
        for (const attempt of layout.hasRerun && night === nights - 1 && part === 0 ? [1, 2] : [1]) {
          const ofRun = [run, layout.hasRerun && `attempt-${attempt}`];
          const path = (layout.isJobFirst ? [jobName, ...ofRun, partName] : [...ofRun, jobName, partName])
            .filter(Boolean)
            .join(separator);
          const results = Object.fromEntries(rows);
          files[`runs/${path}.${isJunit ? 'xml' : 'json'}`] = isJunit
            ? junit('all', results)
            : validateRun(results);
        }
      }
  if (layout.hasLatest) files[`runs/${names[8]}.${isJunit ? 'xml' : 'json'}`] = Object.values(files).at(-1);
  return layout.isZip ? { 'runs.zip': zipOf(files) } : files;
}

async function gate(files) {
  const cwd = writeFolder(files);
  const args = ['history', Object.keys(files)[0].split('/')[0], '--format=json', '--fail-on-regression'];
  const { status, stdout } = await tallyglassHere(args, { cwd });
  rmSync(cwd, { recursive: true });
  return { ...answerOf(JSON.parse(stdout).series), exit: status };
}

test('the gate never passes a regression, and gives a usual layout its answer, for the command, the page and a recipient', async () => {
  await fc.assert(
    fc.asyncProperty(layouts, stories, fc.nat(), async (layout, given, seed) => {
      // Nothing newly fails, since the last night fails only what the night before did.
      const calm = given.map((story) => story.replace(/PF$/, 'PP'));
      const victim = seed % (layout.jobs * TESTS);
      const regressed = write(layout, calm.with(victim, `${calm[victim].slice(0, -2)}PF`));
      const answer = await gate(regressed);
      expect(answer.exit).not.toBe(0);

      const hasNumberedJobs = layout.jobs > 1 && ['number', 'id'].includes(layout.jobStyle);
      if (layout.runStyle in SURE_RUNS || (layout.runStyle !== 'changing' && !hasNumberedJobs)) {
        expect(answer).toMatchObject({ exit: 1, doubts: [], 'newly failing': [expect.any(String)] });
        expect(await gate(write(layout, calm))).toMatchObject({ exit: 0, doubts: [] });
      }
      const app = await opened(regressed);
      const onPage = await answerOn(app);
      expect(onPage).toMatchObject(answer);
      for (const recipient of await recipientsOf(app)) expect(await answerOn(recipient)).toEqual(onPage);
    }),
    { seed: SEED, numRuns: Number(process.env.RUNS ?? 30) },
  );
});
