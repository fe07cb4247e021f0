import { Copy, X } from 'lucide-react';
import { formatCount, plural } from '../../../lib/words.ts';
import { Button } from '../../controls/Button.tsx';
import { Menu } from '../../controls/Menu.tsx';
import { AcceptMenu } from '../rows/AcceptMenu.tsx';
import { CopyOptions, type Copier } from '../toolbar/CopyOptions.tsx';
import { focusTable } from '../focus-table.ts';
import { useTableState } from '../table-context.ts';

/** The buttons for the selected rows. They are below the table, so that the rows do not move when the bar appears. */
export function SelectionBar({ copier }: { copier: Copier }) {
  const { section, selection } = useTableState();
  const { keys, hidden, clear } = selection;
  return (
    <div className="table-selection cluster">
      <span aria-live="polite">
        <b>{plural(keys.length, 'row')} selected</b>
        {hidden > 0 && `, ${formatCount(hidden)} of them not shown`}
      </span>
      <Menu button={{ icon: Copy, children: 'Copy' }}>
        <CopyOptions what={`the ${plural(keys.length, 'selected row')}`} copier={copier} />
      </Menu>
      <AcceptMenu section={section.id} keys={keys} />
      <Button
        icon={X}
        onClick={({ currentTarget }) => {
          focusTable(currentTarget);
          clear();
        }}
      >
        Clear selection
      </Button>
      <output>{copier.confirmation}</output>
    </div>
  );
}
