import { Save } from 'lucide-react';
import { plural } from '../../lib/words.ts';
import { getInputId } from '../../model/input.ts';
import { documentRoute } from '../../model/route.ts';
import type { PageInfo } from '../../worker/page-info.ts';
import { Button } from '../controls/Button.tsx';
import { Notice } from '../controls/Tone.tsx';
import { useApp, useSelector } from '../state/hooks.ts';
import { isUnsaved } from '../state/input-text.ts';

const LISTED_REMARKS = 2;

/** Says what needs doing in a file of known failures: saving it, mending it, or clearing out old entries. */
export function KnownFailuresNotice({ file }: { file: PageInfo['knownFiles'][number] }) {
  const { id, name, isUsable, remarks } = file;
  const { navigate, save } = useApp();
  const hasEdits = useSelector(({ texts }) => isUnsaved(texts[getInputId(id)]));
  if (!hasEdits && remarks.length === 0) return null;
  const unlisted = remarks.length - LISTED_REMARKS;
  const sentences = [
    !isUsable && 'has a mistake, so it accepts nothing.',
    hasEdits &&
      isUsable &&
      'is not saved yet. Commit it, and give it to Tallyglass in CI along with the reports.',
    ...remarks.slice(0, LISTED_REMARKS),
    unlisted > 0 && `It has ${plural(unlisted, 'more remark')}.`,
  ];
  const actions = (
    <div className="cluster">
      <Button onClick={() => void navigate(documentRoute(id))}>Show the file</Button>
      {hasEdits && (
        <Button icon={Save} className="is-primary" onClick={() => save(getInputId(id))}>
          Save known failures
        </Button>
      )}
    </div>
  );
  return (
    <Notice
      tone={isUsable ? 'info' : 'bad'}
      action={actions}
    >{`${name}${isUsable && !hasEdits ? ':' : ''} ${sentences.filter(Boolean).join(' ')}`}</Notice>
  );
}
