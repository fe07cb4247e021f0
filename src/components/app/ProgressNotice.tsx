import { useState } from 'react';
import type { Progress } from '../../inspection/inspector.ts';
import { capitalise } from '../../lib/words.ts';
import { Button } from '../controls/Button.tsx';
import { Text } from '../controls/Text.tsx';
import { useApp } from '../state/hooks.ts';
import './toasts.css';

export function ProgressNotice({ progress: { stage, name, fraction } }: { progress: Progress }) {
  const { cancel } = useApp();
  const [starter] = useState(document.activeElement);
  const cancelAndReturn = (): void => {
    cancel();
    if (starter instanceof HTMLElement) starter.focus();
  };
  return (
    <div className="tone-notice row toasts-progress" data-tone="info">
      <p>
        {capitalise(stage)} <Text>{name}</Text>…
        <progress aria-label="Progress" value={fraction} />
      </p>
      <Button onClick={cancelAndReturn}>Cancel</Button>
    </div>
  );
}
