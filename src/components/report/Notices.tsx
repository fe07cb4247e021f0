import { Eye, EyeOff, Undo2, Wrench } from 'lucide-react';
import { useMemo } from 'react';
import { plural } from '../../lib/words.ts';
import type { DocumentInfo } from '../../worker/report.ts';
import { Button } from '../controls/Button.tsx';
import { focusIfLost } from '../controls/focus.ts';
import { Notice } from '../controls/Tone.tsx';
import { choose, repair, undoRepair } from '../state/editing.ts';
import { setRevealed } from '../state/navigation.ts';
import { useStore } from '../state/store.ts';
import { useAnswer, type Question } from '../state/use-answer.ts';

function RepairOffer({ document }: { document: DocumentInfo }) {
  const question = useMemo(
    (): Question<Blob | undefined> => (workspace) => workspace.repaired(document.id),
    [document],
  );
  if (!useAnswer(question)) return null;
  return (
    <Notice
      tone="info"
      action={
        <Button icon={Wrench} onClick={() => repair(document.id)}>
          Repair
        </Button>
      }
    >
      Tallyglass can guess at the JSON that was meant. The result is marked as such, and you can undo it.
    </Notice>
  );
}

function KindMenu({ id, choice }: { id: string; choice: NonNullable<DocumentInfo['kindChoice']> }) {
  return (
    <label className="cluster">
      Inspect as
      <select
        value={choice.chosen}
        onChange={({ target }) => void choose(id, { kind: target.value || undefined })}
      >
        <option value="">Plain JSON</option>
        {choice.options.map((kind) => (
          <option key={kind.id} value={kind.id}>
            {kind.label}
          </option>
        ))}
      </select>
    </label>
  );
}

/** What the reader should know, or can decide, about how the document is shown. */
export function Notices({ document, revealed }: { document: DocumentInfo; revealed: boolean }) {
  const { id, inputId, notices, maskedFields, kindChoice, verdict, source } = document;
  const canUndo = useStore(({ inputs }) =>
    inputs.some((input) => input.id === inputId && input.beforeRepair),
  );
  const undo = (
    <Button ref={focusIfLost} icon={Undo2} onClick={() => undoRepair(inputId)}>
      Undo repair
    </Button>
  );
  const reveal = (
    <Button icon={revealed ? EyeOff : Eye} onClick={() => setRevealed(!revealed)}>
      {revealed ? 'Mask' : 'Reveal'}
    </Button>
  );
  return (
    <>
      {notices.removal && <Notice tone="info">{notices.removal}</Notice>}
      {notices.repair && (
        <Notice tone="warn" action={canUndo && undo}>
          {notices.repair}
        </Notice>
      )}
      {maskedFields > 0 && (
        <Notice tone="info" action={reveal}>
          {plural(maskedFields, 'private field is', 'private fields are')} {revealed ? 'showing' : 'masked'}{' '}
          here, and left out of links and exports.
        </Notice>
      )}
      {verdict === 'unreadable' && source === 'editable' && <RepairOffer document={document} />}
      {kindChoice && <KindMenu id={id} choice={kindChoice} />}
    </>
  );
}
