import { escapeLine } from '../../../lib/visible.ts';
import { plural } from '../../../lib/words.ts';
import type { CopyFormat } from '../../../tables/copy.ts';
import { useConfirmation, writeClipboard } from '../../controls/clipboard.ts';
import { MenuItem } from '../../controls/Menu.tsx';
import { Text } from '../../controls/Text.tsx';
import { useApp } from '../../state/hooks.ts';
import { listColumnHeaders } from '../use-table-model.ts';
import { useTableState } from '../table-context.ts';

/** Copies the rows with these keys, or else all rows that the view shows. `confirmation` briefly says how many. */
export function useCopy(section: string, keys?: readonly string[]) {
  const { copyOfTable, showFailure } = useApp();
  const [confirmation, confirm] = useConfirmation();
  const copy = async (format: CopyFormat): Promise<void> => {
    const copied = await copyOfTable(section, format, keys);
    if (!copied) return;
    await writeClipboard(copied.text, copied.html);
    const noun = format === 'groups' ? 'group' : format === 'members' ? 'member' : 'row';
    confirm(`Copied ${plural(copied.rows, noun)}${copied.lacksPrivate ? ', without private values' : ''}`);
  };
  return { copy: (format: CopyFormat) => void copy(format).catch(showFailure), confirmation };
}

export type Copier = ReturnType<typeof useCopy>;

/** The menu items that copy rows. `what` completes the heading, as in “Copy the rows shown”. */
export function CopyOptions({ what, copier }: { what: string; copier: Copier }) {
  const { model, table } = useTableState();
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
        {table.hasMembers && (
          <MenuItem aria-label="Members as a list" onClick={() => copier.copy('members')}>
            Members
          </MenuItem>
        )}
      </fieldset>
    </>
  );
}
