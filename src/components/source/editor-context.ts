import { type ComponentType, createContext, use, useEffect, useState } from 'react';
import type { DocumentInfo } from '../../worker/page-info.ts';

type Editor = ComponentType<{ document: DocumentInfo }>;

/** The app provides a way to load its editor. An HTML file has none. */
export const EditorContext = createContext<(() => Promise<{ Editor: Editor }>) | undefined>(undefined);

/** Loads the editor. `retry` is set if loading failed. */
export function useEditor() {
  const load = use(EditorContext);
  const [result, setResult] = useState<{ Editor?: Editor; retry?: () => void }>();
  useEffect(() => {
    if (!result) load?.().then(setResult, () => setResult({ retry: () => setResult(undefined) }));
  }, [load, result]);
  return { ...result, hasEditor: load !== undefined && !result?.retry };
}
