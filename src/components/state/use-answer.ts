import type { Remote } from 'comlink';
import { useEffect, useState } from 'react';
import type { Workspace } from '../../worker/workspace.ts';
import { worker } from './store.ts';
import { reportFailure } from './tasks.ts';

export type Question<Answer> = (workspace: Remote<Workspace>) => Promise<Answer>;

/** The worker's answer to a memoised question, or nothing until that very question is answered. */
export function useAnswer<Answer>(question: Question<Answer> | undefined): Answer | undefined {
  const [answered, setAnswered] = useState<{ question: Question<Answer>; answer: Answer }>();
  useEffect(() => {
    let isCurrent = true;
    if (question)
      worker.ask(question).then((answer) => isCurrent && setAnswered({ question, answer }), reportFailure);
    return () => {
      isCurrent = false;
    };
  }, [question]);
  return answered?.question === question ? answered?.answer : undefined;
}
