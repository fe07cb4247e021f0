import type { ReactNode } from 'react';
import { X } from 'lucide-react';
import { Button } from '../controls/Button.tsx';
import { Text } from '../controls/Text.tsx';
import { Notice } from '../controls/Tone.tsx';
import { useApp, useSelector } from '../state/hooks.ts';
import { ProgressNotice } from './ProgressNotice.tsx';
import './toasts.css';

export function Toasts({ children }: { children: ReactNode }) {
  const { dismissAlert } = useApp();
  const alert = useSelector((state) => state.alert);
  const progress = useSelector((state) => state.progress);
  const timesAccepted = useSelector((state) => state.timesAccepted);
  // The Share dialog covers this, and shows the progress itself.
  const isSharing = useSelector((state) => state.sharing !== undefined);
  return (
    <aside className="toasts" aria-label="Messages">
      {alert && (
        <div role="alert">
          <Notice
            tone="bad"
            action={<Button icon={X} className="is-plain" label="Dismiss" onClick={dismissAlert} />}
          >
            <Text>{alert}</Text>
          </Notice>
        </div>
      )}
      <div aria-live="polite">
        {progress && !isSharing && <ProgressNotice progress={progress} />}
        {/* A failure may be accepted far down a page, where the notice about its file is out of sight. */}
        {timesAccepted && (
          <div key={timesAccepted} className="toasts-brief">
            <Notice tone="info">
              Accepted. To keep that, save the known failures at the top of the page.
            </Notice>
          </div>
        )}
        {children}
      </div>
    </aside>
  );
}
