import { visibleLine } from '../../../lib/visible.ts';
import { MenuItem } from '../../controls/Menu.tsx';
import { Text } from '../../controls/Text.tsx';
import type { Copier } from './use-copy.ts';
import { columnHeaders, type TableModel } from '../use-table-model.ts';

/** @param what names the rows, after the word "Copy" */
export function CopyOptions({ model, what, copier }: { model: TableModel; what: string; copier: Copier }) {
  return (
    <>
      <fieldset>
        <legend>Copy {what}</legend>
        <MenuItem onClick={() => copier.copy('markdown')}>As Markdown</MenuItem>
        <MenuItem onClick={() => copier.copy('cells')}>As cells for a spreadsheet</MenuItem>
      </fieldset>
      <fieldset className="menu-chips">
        <legend>Copy one column as a list</legend>
        {columnHeaders(model).map(({ info: { id, title } }) => (
          <MenuItem
            key={id}
            aria-label={`${visibleLine(title)} as a list`}
            onClick={() => copier.copy({ column: id })}
          >
            <Text>{title}</Text>
          </MenuItem>
        ))}
      </fieldset>
    </>
  );
}
