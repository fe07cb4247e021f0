import { countWhere } from '../lib/lists.ts';
import { nonZero, plural } from '../lib/words.ts';
import type { Renderer } from '../model/kind.ts';
import { byName, type Subject } from '../model/outcome.ts';
import { whyUnjudged } from './misfits.ts';
import type { ReadSchema } from './read-schemas.ts';
import { customSections, customTallies } from './sections.ts';
import { hasRepeatedNames, subjectsOf } from './subjects.ts';
import { timeAt } from './time.ts';

export function customRenderer({ schema, extension }: ReadSchema, title: string): Renderer {
  const { subjects: spec, time } = extension;
  return {
    formsSeries: true,
    showsEverything: true,

    headline(value) {
      if (!spec) return { title, summary: 'Its schema does not say how the work went' };
      const rows = subjectsOf(value, spec);
      const subjects = hasRepeatedNames(rows) ? [...byName(rows).values()] : rows;
      const count = (wanted: Subject['outcome']): number =>
        countWhere(subjects, ({ outcome }) => outcome === wanted);
      const [failed, succeeded] = [count('failure'), count('success')];
      const decided = nonZero([
        [failed, 'failed'],
        [succeeded, 'succeeded'],
      ]);
      const summary =
        decided.length === 0
          ? `${plural(subjects.length, 'subject')}${spec.status && subjects.length > 0 ? ', of which none succeeded or failed' : ''}`
          : [...decided, ...nonZero([[subjects.length - failed - succeeded, 'neither']])].join(', ');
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
