import { X } from 'lucide-react';
import { useRegisterSW } from 'virtual:pwa-register/react';
import { Button } from '../controls/Button.tsx';
import { Text } from '../controls/Text.tsx';
import { Notice } from '../controls/Tone.tsx';
import { setState, useStore, worker } from '../state/store.ts';

const UPDATE_CHECK_INTERVAL = 60 * 60 * 1000;

function UpdateOffer() {
  const {
    needRefresh: [isReady, setReady],
    updateServiceWorker,
  } = useRegisterSW({
    // An installed app can stay open for weeks. Being offline is no error.
    onRegisteredSW: (_, registration) =>
      setInterval(() => void registration?.update().catch(() => {}), UPDATE_CHECK_INTERVAL),
  });
  if (!isReady) return null;
  const actions = (
    <>
      <Button onClick={() => void updateServiceWorker()}>Reload</Button>
      <Button icon={X} className="plain" label="Later" onClick={() => setReady(false)} />
    </>
  );
  return (
    <Notice tone="info" action={actions}>
      A new version of Tallyglass is ready. Reloading closes the open documents.
    </Notice>
  );
}

function ProgressNotice() {
  const progress = useStore((state) => state.progress);
  if (!progress) return null;
  return (
    <div className="notice progress" data-tone="info">
      <p>
        {progress.stage === 'reading' ? 'Reading' : 'Checking'} <Text>{progress.name}</Text>…
        <progress aria-label="Progress" value={progress.fraction} />
      </p>
      <Button onClick={() => worker.cancel()}>Cancel</Button>
    </div>
  );
}

export function Toasts() {
  const alert = useStore((state) => state.alert);
  return (
    <aside className="toasts" aria-label="Messages">
      {alert && (
        <div role="alert">
          <Notice
            tone="bad"
            action={
              <Button
                icon={X}
                className="plain"
                label="Dismiss"
                onClick={() => setState({ alert: undefined })}
              />
            }
          >
            <Text>{alert}</Text>
          </Notice>
        </div>
      )}
      <div aria-live="polite">
        <ProgressNotice />
        <UpdateOffer />
      </div>
    </aside>
  );
}
