import { Save } from 'lucide-react';
import { escapeLine } from '../../lib/visible.ts';
import type { DocumentInfo } from '../../worker/page-info.ts';
import { Button } from '../controls/Button.tsx';
import { useApp, useSelector } from '../state/hooks.ts';
import { isUnsaved } from '../state/input-text.ts';

export function SaveButton({ document: { inputId, name } }: { document: DocumentInfo }) {
  const { save } = useApp();
  const hasEdits = useSelector(({ texts }) => isUnsaved(texts[inputId]));
  return (
    <Button
      icon={Save}
      className={hasEdits ? 'is-active' : ''}
      title={`Download ${escapeLine(name)} whole, private fields included`}
      onClick={() => save(inputId)}
    >
      {hasEdits ? 'Save edits' : 'Save'}
    </Button>
  );
}
