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
  const { linkToRow, showValueInSource, close, changeTable, chooseRow, isStandalone } = useApp();
  const keys = useMemo(() => [key], [key]);
  const closeDocument = (id: string, button: HTMLElement): void => {
    // The next document moves up into this row. It must not appear open, with the focus on its Close button.
    focusTable(button);
    changeTable(section, { open: [] });
    chooseRow(section, undefined);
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
