import { useEffect, useState } from 'react';
import { X } from 'lucide-react';
import { useRegisterSW } from 'virtual:pwa-register/react';
import { Button } from '../controls/Button.tsx';
import { Notice } from '../controls/Tone.tsx';
import { useSelector } from '../state/hooks.ts';

const UPDATE_CHECK_INTERVAL = 60 * 60 * 1000;

/** On a first visit the service worker fetches the whole app, which would slow the first report down. */
const QUIET_TIME = 2500;

/** Registers the service worker once the app is idle, and offers to reload when a new version is ready. */
export function UpdateNotice() {
  const isBusy = useSelector((state) => state.progress !== undefined);
  const [isQuiet, setQuiet] = useState(() => Boolean(navigator.serviceWorker?.controller));
  useEffect(() => {
    const timer = isBusy ? undefined : setTimeout(() => setQuiet(true), QUIET_TIME);
    return () => clearTimeout(timer);
  }, [isBusy]);
  return isQuiet && <RegisteredNotice />;
}

function RegisteredNotice() {
  const {
    needRefresh: [isReady, setReady],
    updateServiceWorker,
  } = useRegisterSW({
    // An installed app can stay open for weeks. Being offline is no error.
    onRegisteredSW: (_, registration) =>
      setInterval(() => void registration?.update().catch(() => {}), UPDATE_CHECK_INTERVAL),
    // The plugin would reload every tab as soon as one takes the update, and so close their documents.
    onNeedReload: () => {},
  });
  if (!isReady) return null;

  const reload = async (): Promise<void> => {
    // Nothing is waiting if another tab has taken the update already.
    const waiting = (await navigator.serviceWorker.getRegistration())?.waiting;
    if (!waiting) return location.reload();
    waiting.addEventListener('statechange', () => waiting.state === 'activated' && location.reload());
    return updateServiceWorker();
  };
  const actions = (
    <>
      <Button onClick={() => void reload()}>Reload</Button>
      <Button icon={X} className="is-plain" label="Later" onClick={() => setReady(false)} />
    </>
  );
  return (
    <Notice tone="info" action={actions}>
      A new version of Tallyglass is ready. Reloading closes the open documents.
    </Notice>
  );
}
