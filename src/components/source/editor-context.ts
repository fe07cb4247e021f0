import { type ComponentType, createContext, use, useEffect, useState } from 'react';
import type { DocumentInfo } from '../../worker/page-info.ts';

type Editor = ComponentType<{ document: DocumentInfo }>;

/** The app provides a way to load its editor. An HTML file has none. */
export const EditorContext = createContext<(() => Promise<{ Editor: Editor }>) | undefined>(undefined);

type EditorLoad =
  | { status: 'absent' | 'loading' }
  | { status: 'loaded'; Editor: Editor }
  | { status: 'failed'; retry: () => void };

export function useEditor(): EditorLoad {
  const load = use(EditorContext);
  const [state, setState] = useState<EditorLoad>({ status: load ? 'loading' : 'absent' });
  useEffect(() => {
    if (state.status !== 'loading') return;
    load?.().then(
      ({ Editor }) => setState({ status: 'loaded', Editor }),
      () => setState({ status: 'failed', retry: () => setState({ status: 'loading' }) }),
    );
  }, [load, state.status]);
  return state;
}
