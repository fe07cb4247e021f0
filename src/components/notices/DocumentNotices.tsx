import { Undo2 } from 'lucide-react';
import { formatList, quote } from '../../lib/words.ts';
import { documentRoute } from '../../model/route.ts';
import type { DocumentInfo } from '../../worker/page-info.ts';
import { Button, LinkButton } from '../controls/Button.tsx';
import { focusIfLost } from '../controls/focus.ts';
import { Text } from '../controls/Text.tsx';
import { ButtonNotice, Notice } from '../controls/Tone.tsx';
import { useApp, useSelector } from '../state/hooks.ts';
import { canUndoRepair } from '../state/input-text.ts';
import { isStale } from '../state/state.ts';
import { RepairNotice } from './RepairNotice.tsx';

function SchemaLinks({ schema }: { schema: DocumentInfo }) {
  const { navigate, showSchema, isStandalone } = useApp();
  const isUsable = schema.verdict !== 'invalid';
  return (
    <div className="cluster quiet small">
      <span>
        {isUsable ? 'Checked with' : 'Waiting for'} <Text>{schema.name}</Text>.
      </span>
      <LinkButton onClick={showSchema}>{isStandalone ? 'Show' : 'Edit'} the schema</LinkButton>
      {!isUsable && (
        <LinkButton onClick={() => void navigate(documentRoute(schema.id))}>Show its problems</LinkButton>
      )}
    </div>
  );
}

function DroppedPrivatePaths({ schema: { id, droppedPrivatePaths } }: { schema: DocumentInfo }) {
  const { dropPrivatePaths } = useApp();
  if (droppedPrivatePaths.length === 0) return null;
  return (
    <ButtonNotice label="Stop keeping it private" onClick={() => void dropPrivatePaths(id)}>
      {`The schema no longer lists ${formatList(droppedPrivatePaths.map(quote))} as private. It stays private here until you say otherwise.`}
    </ButtonNotice>
  );
}

/** The notices about one document: removed fields, repairs, and its schema. */
export function DocumentNotices({ document }: { document: DocumentInfo }) {
  const { inputId, notices, schema, verdict, source } = document;
  const { undoRepair, isStandalone } = useApp();
  const canUndo = useSelector(({ texts }) => canUndoRepair(texts[inputId], document.id));
  const isCurrent = !useSelector(isStale);
  const [fault] = verdict === 'unreadable' && source === 'editable' && isCurrent ? document.problems : [];
  // A schema's errors are in the report's headline already.
  const schemaRemark = schema?.problems.find(({ severity }) => severity !== 'error');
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
      {fault && !isStandalone && <RepairNotice inputId={inputId} fault={fault} />}
      {schemaRemark && <Notice tone="info">{`In its schema: ${schemaRemark.message}`}</Notice>}
      <DroppedPrivatePaths schema={schema ?? document} />
      {schema && <SchemaLinks schema={schema} />}
    </>
  );
}
