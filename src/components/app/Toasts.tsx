import type { ReactNode } from 'react';
import { X } from 'lucide-react';
import { capitalise } from '../../lib/words.ts';
import { Button } from '../controls/Button.tsx';
import { Text } from '../controls/Text.tsx';
import { Notice } from '../controls/Tone.tsx';
import { useApp, useSlice } from '../state/hooks.ts';
import './toasts.css';

function ProgressNotice() {
  const { cancel } = useApp();
  const progress = useSlice((state) => state.progress);
  if (!progress) return null;
  return (
    <div className="tone-notice toasts-progress" data-tone="info">
      <p>
        {capitalise(progress.stage)} <Text>{progress.name}</Text>…
        <progress aria-label="Progress" value={progress.fraction} />
      </p>
      <Button onClick={cancel}>Cancel</Button>
    </div>
  );
}

export function Toasts({ children }: { children: ReactNode }) {
  const { dismissAlert } = useApp();
  const alert = useSlice((state) => state.alert);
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
        <ProgressNotice />
        {children}
      </div>
    </aside>
  );
}
