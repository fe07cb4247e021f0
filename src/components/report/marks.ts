import { createContext } from 'react';
import { parentPointer } from '../../lib/pointer.ts';
import { visible } from '../../lib/visible.ts';
import type { Problem } from '../../model/problem.ts';
import { SEVERITY_TONES } from '../../model/tones.ts';

/** The problems at or under each pointer, worst first. */
export type Marks = ReadonlyMap<string | undefined, readonly Problem[]>;

export const MarksContext = createContext<Marks>(new Map());

export function toMarks(problems: readonly Problem[]): Marks {
  const marks = new Map<string, Problem[]>();
  for (const problem of problems) {
    for (let pointer = problem.target; pointer !== ''; pointer = parentPointer(pointer)) {
      const known = marks.get(pointer);
      if (known) known.push(problem);
      else marks.set(pointer, [problem]);
    }
  }
  return marks;
}

/** The attributes of an element whose value a problem is about. */
export function markOf([worst]: readonly Problem[] = [], className = '') {
  if (!worst) return { className };
  return {
    className: `${className} has-problem`,
    'data-tone': SEVERITY_TONES[worst.severity],
    'data-problem': worst.rule,
    title: visible(worst.message),
  };
}
