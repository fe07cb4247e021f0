import { Braces, Link, X } from 'lucide-react';
import { useMemo } from 'react';
import type { DisplayRow } from '../../../tables/window.ts';
import { Button } from '../../controls/Button.tsx';
import { useApp } from '../../state/hooks.ts';
import { AcceptMenu } from './AcceptMenu.tsx';
import { focusTable } from '../focus-table.ts';

/** The buttons under an open row. */
export function RowActions({ row, section }: { row: DisplayRow; section: string }) {
  const { key, pointer, destination } = row;
  const documentId =
    destination?.route.type === 'document' && destination.pointer === undefined
      ? destination.route.id
      : undefined;
  const { linkToRow, showValueInSource, close, isStandalone } = useApp();
  const keys = useMemo(() => [key], [key]);
  const closeDocument = (id: string, button: HTMLElement): void => {
    focusTable(button);
    void close(id);
  };
  return (
    <div className="table-row-actions cluster">
      <AcceptMenu section={section} keys={keys} />
      <Button icon={Link} onClick={() => void linkToRow(section, key)}>
        Link to this row
      </Button>
      {pointer !== undefined && (
        <Button icon={Braces} onClick={() => void showValueInSource(pointer)}>
          Show in source
        </Button>
      )}
      {documentId && !isStandalone && (
        <Button icon={X} onClick={({ currentTarget }) => closeDocument(documentId, currentTarget)}>
          Close this document
        </Button>
      )}
    </div>
  );
}
