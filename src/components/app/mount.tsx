import { type ReactNode, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { PageContext } from '../state/hooks.ts';
import type { PageState } from '../state/page-state.ts';

export function mount(page: PageState, app: ReactNode): void {
  const root = document.querySelector('#root');
  if (!root) throw new Error('The page has no #root.');
  createRoot(root).render(
    <StrictMode>
      <PageContext value={page}>{app}</PageContext>
    </StrictMode>,
  );
}
