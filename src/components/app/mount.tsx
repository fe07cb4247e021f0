import { type ReactNode, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import type { AppState } from '../state/app-state.ts';
import { AppContext } from '../state/hooks.ts';

export function mount(app: AppState, content: ReactNode): void {
  const root = document.querySelector('#root');
  if (!root) throw new Error('The page has no #root.');
  createRoot(root).render(
    <StrictMode>
      <AppContext value={app}>{content}</AppContext>
    </StrictMode>,
  );
}
