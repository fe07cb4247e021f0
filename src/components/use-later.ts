import { useEffect, useState } from 'react';
import { usePage } from './state/hooks.ts';

type Later = typeof import('./later.ts');

const FAILURE = 'A part of the app could not be loaded. Check the connection, or save your edits and reload.';

let loaded: Later | undefined;

/** The components of later.ts, once they are there. Suspense would hold each back for 300 ms on its first use. */
export function useLater(): Later | undefined {
  const { reportFailure } = usePage();
  const [later, setLater] = useState(loaded);
  useEffect(() => {
    const load = async (): Promise<void> => setLater((loaded = await import('./later.ts')));
    if (!later) load().catch(() => reportFailure(FAILURE));
  }, [later, reportFailure]);
  return later;
}
