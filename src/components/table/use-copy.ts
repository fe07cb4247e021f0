import { plural } from '../../lib/words.ts';
import type { CopyFormat } from '../../tables/copy.ts';
import { useConfirmation, writeClipboard } from '../controls/clipboard.ts';
import { useApp } from '../state/hooks.ts';

/** Copies a table's selected rows, or without a selection those on screen, and says for a moment how many. */
export function useCopy(section: string, selected: readonly string[]) {
  const { copyOfTable, showFailure } = useApp();
  const [confirmation, confirm] = useConfirmation();
  const run = (format: CopyFormat): void => {
    const copy = async (): Promise<void> => {
      const copied = await copyOfTable(section, format, selected.length > 0 ? selected : undefined);
      if (!copied) return;
      await writeClipboard(copied.text, copied.html);
      confirm(`Copied ${plural(copied.rows, 'row')}${copied.lacksPrivate ? ', without private values' : ''}`);
    };
    copy().catch(showFailure);
  };
  return { run, confirmation };
}
