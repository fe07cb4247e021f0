import type { ReactNode } from 'react';
import { X } from 'lucide-react';
import { getInputId } from '../../model/input.ts';
import { Button } from '../controls/Button.tsx';
import { Text } from '../controls/Text.tsx';
import { Notice } from '../controls/Tone.tsx';
import { UnsavedReminder } from '../notices/KnownFailuresNotice.tsx';
import { useApp, useSelector } from '../state/hooks.ts';
import { ProgressNotice } from './ProgressNotice.tsx';
import './toasts.css';

export function Toasts({ children }: { children: ReactNode }) {
  const { dismissAlert } = useApp();
  const alert = useSelector((state) => state.alert);
  const progress = useSelector((state) => state.progress);
  // The Share dialog covers this, and shows the progress itself.
  const isSharing = useSelector((state) => state.sharing !== undefined);
  const knownFiles = useSelector((state) => state.page?.knownFiles);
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
        {knownFiles?.map(({ id }) => (
          <UnsavedReminder key={id} inputId={getInputId(id)} />
        ))}
        {children}
      </div>
    </aside>
  );
}
