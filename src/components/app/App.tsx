import { type ReactNode, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Button } from '../controls/Button.tsx';
import { Printout } from '../print/Printout.tsx';
import { PageLayout } from '../page/PageLayout.tsx';
import { StartPage } from '../start/StartPage.tsx';
import type { AppState } from '../state/app-state.ts';
import { AppContext, useApp, useSelector } from '../state/hooks.ts';
import { FileInput } from './FileInput.tsx';
import { ErrorBoundary } from './ErrorBoundary.tsx';
import { Toasts } from './Toasts.tsx';
import { TopBar } from './TopBar.tsx';

/** @param notice is shown among the toasts */
export function App({ notice }: { notice?: ReactNode }) {
  const { isStandalone } = useApp();
  const page = useSelector((state) => state.page);
  return (
    <>
      <div className={page ? 'printout-hidden' : undefined}>
        <header className="top-bar row">
          <Button className="top-bar-skip" onClick={() => document.querySelector('h1')?.focus()}>
            Skip to content
          </Button>
          <TopBar />
          {!isStandalone && <FileInput />}
        </header>
        <ErrorBoundary page={page}>{page ? <PageLayout page={page} /> : <StartPage />}</ErrorBoundary>
        <Toasts>{notice}</Toasts>
      </div>
      {page && <Printout page={page} />}
    </>
  );
}

export function mount(app: AppState, content: ReactNode): void {
  const root = document.querySelector('#root');
  if (!root) throw new Error('The page has no #root.');
  createRoot(root).render(
    <StrictMode>
      <AppContext value={app}>{content}</AppContext>
    </StrictMode>,
  );
}
