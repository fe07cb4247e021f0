import {
  createContext,
  startTransition,
  use,
  useCallback,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
  useSyncExternalStore,
} from 'react';
import type { PageInfo } from '../../worker/page-info.ts';
import type { QueryArguments, QueryName, QueryResult } from '../../worker/queries.ts';
import type { AppState } from './app-state.ts';
import type { State } from './state.ts';

export const AppContext = createContext<AppState | undefined>(undefined);

/** The app's actions. They never change, so using them causes no redraw. */
export function useApp(): AppState {
  const app = use(AppContext);
  if (!app) throw new Error('This component needs an AppContext above it.');
  return app;
}

export function useSelector<Slice>(select: (state: State) => Slice): Slice {
  const app = useApp();
  return useSyncExternalStore(app.subscribe, () => select(app.getState()));
}

/** The answer to a memoised question. It is undefined from the moment that the question changes until the new answer comes. */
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

/** Asks the worker, and again whenever an argument is a new object. */
export function useQuery<Name extends QueryName>(name: Name, ...args: QueryArguments<Name>) {
  const { ask } = useApp();
  // oxlint-disable-next-line react/exhaustive-deps, react/use-memo -- each argument is a dependency
  return useAnswer(useCallback(() => ask(name, ...args), [ask, name, ...args]));
}

/**
 * A query whose arguments change quickly, as in typing or scrolling. Only one request runs at a time, and the last
 * result stays until the next one comes. Without arguments, nothing is asked.
 */
export function useThrottledQuery<Name extends QueryName>(
  page: PageInfo,
  name: Name,
  args: QueryArguments<Name> | undefined,
) {
  const { ask, showFailure } = useApp();
  const [last, setLast] = useState<{
    page: PageInfo;
    args: QueryArguments<Name>;
    result: QueryResult<Name> | undefined;
  }>();
  const isWaiting = useRef(false);
  const isCurrent = last?.page === page && JSON.stringify(last.args) === JSON.stringify(args);
  // The next request waits until the last result is drawn, which a transition spreads over several tasks.
  useLayoutEffect(() => {
    isWaiting.current = false;
  }, [last]);
  useEffect(() => {
    if (!args || isCurrent || isWaiting.current) return;
    isWaiting.current = true;
    void ask(name, ...args)
      .catch(showFailure)
      .then((result) => startTransition(() => setLast({ page, args, result })));
  });
  return { last, isCurrent };
}
