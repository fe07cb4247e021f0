import { createContext, use, useEffect, useState, useSyncExternalStore } from 'react';
import type { AppState } from './app-state.ts';
import type { State } from './state.ts';

export const AppContext = createContext<AppState | undefined>(undefined);

/** The app's actions. They never change, so using them causes no redraw. */
export function useApp(): AppState {
  const app = use(AppContext);
  if (!app) throw new Error('This component needs an AppContext above it.');
  return app;
}

export function useSlice<Slice>(select: (state: State) => Slice): Slice {
  const app = useApp();
  return useSyncExternalStore(app.subscribe, () => select(app.getState()));
}

/** The worker's answer to a memoised question, or nothing until that very question is answered. */
export function useAnswer<Answer>(
  question: () => Promise<Answer>,
  onFailure?: () => void,
): Answer | undefined {
  const { showFailure } = useApp();
  const [answered, setAnswered] = useState<{ question: () => Promise<Answer>; answer: Answer }>();
  useEffect(() => {
    let isCurrent = true;
    const fail = (error: unknown): void => {
      showFailure(error);
      if (isCurrent) onFailure?.();
    };
    question().then((answer) => isCurrent && setAnswered({ question, answer }), fail);
    return () => {
      isCurrent = false;
    };
  }, [question, showFailure, onFailure]);
  return answered?.question === question ? answered?.answer : undefined;
}
