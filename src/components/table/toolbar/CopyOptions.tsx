import { escapeLine } from '../../../lib/visible.ts';
import { MenuItem } from '../../controls/Menu.tsx';
import { Text } from '../../controls/Text.tsx';
import type { Copier } from './use-copy.ts';
import { listColumnHeaders } from '../use-table-model.ts';
import { useTableState } from '../table-context.ts';

/** The menu items that copy rows. `what` completes the heading, as in “Copy the rows shown”. */
export function CopyOptions({ what, copier }: { what: string; copier: Copier }) {
  const { model } = useTableState();
  return (
    <>
      <fieldset>
        <legend>Copy {what}</legend>
        <MenuItem onClick={() => copier.copy('markdown')}>As Markdown</MenuItem>
        <MenuItem onClick={() => copier.copy('cells')}>As cells for a spreadsheet</MenuItem>
      </fieldset>
      <fieldset className="menu-chips">
        <legend>Copy one column as a list</legend>
        {listColumnHeaders(model).map(({ info: { id, title } }) => (
          <MenuItem
            key={id}
            aria-label={`${escapeLine(title)} as a list`}
            onClick={() => copier.copy({ column: id })}
          >
            <Text>{title}</Text>
          </MenuItem>
        ))}
      </fieldset>
    </>
  );
}
