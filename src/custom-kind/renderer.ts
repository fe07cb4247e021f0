import { countBy } from '../lib/lists.ts';
import { nonZero, plural } from '../lib/words.ts';
import type { Renderer } from '../model/kind.ts';
import { byName } from '../model/outcome.ts';
import { whyUnjudged } from './misfits.ts';
import type { ReadSchema } from './read-schemas.ts';
import { customSections, customTallies } from './sections.ts';
import { subjectsOf } from './subjects.ts';
import { timeAt } from './time.ts';

export function customRenderer({ schema, extension }: ReadSchema, title: string): Renderer {
  const { subjects: spec, time } = extension;
  return {
    formsSeries: true,
    showsEverything: true,

    headline(value) {
      if (!spec) return { title, summary: 'Its schema does not say how the work went' };
      const subjects = byName(subjectsOf(value, spec));
      const counts = countBy(subjects.values(), ({ outcome }) => outcome);
      const decided = nonZero([
        [counts.get('failure') ?? 0, 'failed'],
        [counts.get('success') ?? 0, 'succeeded'],
      ]);
      const summary =
        decided.length === 0
          ? `${plural(subjects.size, 'subject')}${spec.status && subjects.size > 0 ? ', of which none succeeded or failed' : ''}`
          : [...decided, ...nonZero([[counts.get('other') ?? 0, 'neither']])].join(', ');
      return { title, summary };
    },

    subjects: (value) => subjectsOf(value, spec),
    outcome(value) {
      if (spec && whyUnjudged(value, spec)) return 'incomplete';
      return subjectsOf(value, spec).some(({ outcome }) => outcome === 'success') ? 'success' : 'information';
    },
    time: (value) => (time === undefined ? undefined : timeAt(value, time)),
    whyUnjudged: (value) => spec && whyUnjudged(value, spec),
    tallies: (value) => customTallies(value, schema, extension),
    sections: (value) => customSections(value, schema, extension),
  };
}
