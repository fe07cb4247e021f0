import { createContext, use, useEffect, useState, useSyncExternalStore } from 'react';
import type { Question } from '../../worker/client.ts';
import type { PageState } from './page-state.ts';
import type { State } from './state.ts';

export const PageContext = createContext<PageState | undefined>(undefined);

/** The page's actions. They never change, so using them causes no redraw. */
export function usePage(): PageState {
  const page = use(PageContext);
  if (!page) throw new Error('This component needs a PageContext above it.');
  return page;
}

export function useSlice<Slice>(select: (state: State) => Slice): Slice {
  const page = usePage();
  return useSyncExternalStore(page.subscribe, () => select(page.getState()));
}

/** The worker's answer to a memoised question, or nothing until that very question is answered. */
export function useAnswer<Answer>(
  question: Question<Answer> | undefined,
  onFailure?: () => void,
): Answer | undefined {
  const { ask, reportFailure } = usePage();
  const [answered, setAnswered] = useState<{ question: Question<Answer>; answer: Answer }>();
  useEffect(() => {
    let isCurrent = true;
    const fail = (error: unknown): void => {
      reportFailure(error);
      if (isCurrent) onFailure?.();
    };
    if (question) ask(question).then((answer) => isCurrent && setAnswered({ question, answer }), fail);
    return () => {
      isCurrent = false;
    };
  }, [question, ask, reportFailure, onFailure]);
  return answered?.question === question ? answered?.answer : undefined;
}
