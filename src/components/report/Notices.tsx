import { Text } from '../controls/Text.tsx';
import { Undo2 } from 'lucide-react';
import type { DocumentInfo } from '../../worker/page-info.ts';
import { Button } from '../controls/Button.tsx';
import { focusIfLost } from '../controls/focus.ts';
import { Notice } from '../controls/Tone.tsx';
import { useApp, useSlice } from '../state/hooks.ts';
import { isStale } from '../state/state.ts';
import { RepairOffer } from './RepairOffer.tsx';

function KindMenu({ id, choice }: { id: string; choice: NonNullable<DocumentInfo['kindChoice']> }) {
  const { chooseKind } = useApp();
  return (
    <label className="cluster">
      Inspect as
      <select value={choice.chosen} onChange={({ target }) => void chooseKind(id, target.value || undefined)}>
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

function DefinerLine({
  document: { id, hasChosenPartner },
  definer,
}: {
  document: DocumentInfo;
  definer: DocumentInfo;
}) {
  const { navigate, showDefiner, chooseDefinition, isStandalone } = useApp();
  const isUsable = definer.verdict !== 'invalid';
  return (
    <p className="cluster quiet small">
      <span>
        {isUsable ? 'Checked with' : 'Waiting for'} <Text>{definer.name}</Text>.
      </span>
      <button type="button" className="button-link" onClick={showDefiner}>
        {isStandalone ? 'Show' : 'Edit'} the schema
      </button>
      {!isUsable && (
        <button
          type="button"
          className="button-link"
          onClick={() => void navigate({ type: 'document', id: definer.id })}
        >
          Show its problems
        </button>
      )}
      {hasChosenPartner && (
        <button type="button" className="button-link" onClick={() => void chooseDefinition([id], undefined)}>
          Undo my choice
        </button>
      )}
    </p>
  );
}

/** What the reader should know, or can decide, about how the document is shown. */
export function Notices({ document }: { document: DocumentInfo }) {
  const { id, inputId, notices, kindChoice, verdict, source } = document;
  const { undoRepair, isStandalone } = useApp();
  const canUndo = useSlice(({ texts }) => texts[inputId]?.latest.beforeRepair !== undefined);
  const isCurrent = !useSlice(isStale);
  const [fault] = verdict === 'unreadable' && source === 'editable' && isCurrent ? document.problems : [];
  const undo = (
    <Button ref={focusIfLost} icon={Undo2} onClick={() => void undoRepair(inputId)}>
      Undo repair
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
      {fault && !isStandalone && <RepairOffer inputId={inputId} fault={fault} />}
      {document.definer && <DefinerLine document={document} definer={document.definer} />}
      {kindChoice && <KindMenu id={id} choice={kindChoice} />}
    </>
  );
}
