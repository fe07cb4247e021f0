import { plural } from '../../../lib/words.ts';
import type { CopyFormat } from '../../../tables/copy.ts';
import { useConfirmation, writeClipboard } from '../../controls/clipboard.ts';
import { useApp } from '../../state/hooks.ts';

/** Copies the rows with these keys, or else all rows that the view shows. `confirmation` briefly says how many. */
export function useCopy(section: string, keys?: readonly string[]) {
  const { copyOfTable, showFailure } = useApp();
  const [confirmation, confirm] = useConfirmation();
  const copy = async (format: CopyFormat): Promise<void> => {
    const copied = await copyOfTable(section, format, keys);
    if (!copied) return;
    await writeClipboard(copied.text, copied.html);
    confirm(`Copied ${plural(copied.rows, 'row')}${copied.lacksPrivate ? ', without private values' : ''}`);
  };
  return { copy: (format: CopyFormat) => void copy(format).catch(showFailure), confirmation };
}

export type Copier = ReturnType<typeof useCopy>;
