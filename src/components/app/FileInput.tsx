import { useApp } from '../state/hooks.ts';
import { toGivenFile } from './given-files.ts';

const ID = 'file-input';

export function pickFiles(): void {
  document.getElementById(ID)?.click();
}

/** The one file input, which every "open" button uses. It takes any extension. */
export function FileInput() {
  const { openFiles } = useApp();
  return (
    <input
      id={ID}
      type="file"
      multiple
      hidden
      onChange={({ target }) => {
        if (target.files?.length) void openFiles([...target.files].map(toGivenFile));
        // Emptying the input lets the same file be chosen again.
        target.value = '';
      }}
    />
  );
}
