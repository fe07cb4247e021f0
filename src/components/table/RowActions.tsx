import { Braces, Link, X } from 'lucide-react';
import type { DisplayRow } from '../../tables/window.ts';
import { Button } from '../controls/Button.tsx';
import { close } from '../state/editing.ts';
import { linkToRow, showSourceOf } from '../state/viewing.ts';

export function RowActions({
  row: { key, pointer, opens },
  section,
  canLink,
}: {
  row: DisplayRow;
  section: string;
  canLink: boolean;
}) {
  return (
    <div className="row-actions cluster">
      {canLink && (
        <Button icon={Link} onClick={() => linkToRow(section, key)}>
          Link to this row
        </Button>
      )}
      {pointer !== undefined && (
        <Button icon={Braces} onClick={() => showSourceOf(pointer)}>
          Show in source
        </Button>
      )}
      {opens && (
        <Button icon={X} onClick={() => close(opens)}>
          Close this document
        </Button>
      )}
    </div>
  );
}
