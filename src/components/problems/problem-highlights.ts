import { createContext } from 'react';
import { getOrCreate } from '../../lib/memo.ts';
import { parentPointer } from '../../lib/pointer.ts';
import { escapeInvisible } from '../../lib/visible.ts';
import type { Problem } from '../../model/problem.ts';
import { SEVERITY_TONES } from '../../model/tones.ts';

/** The problems at or under each pointer, worst first. */
export const ProblemsContext = createContext<ReadonlyMap<string | undefined, readonly Problem[]>>(new Map());

export function indexProblems(problems: readonly Problem[]) {
  const byPointer = new Map<string, Problem[]>();
  for (const problem of problems) {
    for (let pointer = problem.target; pointer !== ''; pointer = parentPointer(pointer))
      getOrCreate(byPointer, pointer, () => []).push(problem);
  }
  return byPointer;
}

/** The attributes that highlight an element whose value has a problem. */
export function getProblemAttributes([worst]: readonly Problem[] = [], className = '') {
  if (!worst) return { className };
  return {
    className: `${className} has-problem`,
    'data-tone': SEVERITY_TONES[worst.severity],
    'data-problem': worst.rule,
    title: escapeInvisible(worst.message),
  };
}
