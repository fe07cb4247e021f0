import { RefreshCw } from 'lucide-react';
import { capitalise, formatList } from '../../lib/words.ts';
import { Button } from '../controls/Button.tsx';
import { Text } from '../controls/Text.tsx';
import { Notice } from '../controls/Tone.tsx';
import { useApp, useSelector } from '../state/hooks.ts';

/** Lists the command's files that have changed on disk, with a button that loads them again. */
export function DiskChangesNotice() {
  const { applyDiskChanges } = useApp();
  const changes = useSelector(({ served }) => served?.diskChanges);
  const hasStopped = useSelector(({ served }) => served?.hasStopped);
  if (hasStopped)
    return (
      <div role="status">
        <Notice tone="info">
          The tallyglass command has stopped, so this page no longer follows its files, and a reload would
          close them.
        </Notice>
      </div>
    );
  if (!changes) return null;
  const { added, changed, gone, edited } = changes;
  const offered = Object.entries({ new: added, changed, gone }).flatMap(([word, names]) =>
    names.length > 0 ? `${capitalise(word)} on disk: ${formatList(names)}.` : [],
  );
  const kept =
    edited.length > 0 ? [`Changed on disk too, but kept as you edited it: ${formatList(edited)}.`] : [];
  if (offered.length + kept.length === 0) return null;
  const action = (
    <Button icon={RefreshCw} className="is-primary" onClick={() => void applyDiskChanges()}>
      Update
    </Button>
  );
  return (
    <div role="status">
      <Notice tone="warn" action={offered.length > 0 && action}>
        <Text>{[...offered, ...kept].join(' ')}</Text>
      </Notice>
    </div>
  );
}
