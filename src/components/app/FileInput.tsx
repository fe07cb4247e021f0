import { openFiles } from '../state/opening.ts';

const ID = 'file-input';

export function pickFiles(): void {
  document.getElementById(ID)?.click();
}

/** The one file input, which every "open" button uses. It takes any extension. */
export function FileInput() {
  return (
    <input
      id={ID}
      type="file"
      multiple
      hidden
      onChange={({ target }) => {
        openFiles([...(target.files ?? [])]);
        // So that the same file can be chosen again.
        target.value = '';
      }}
    />
  );
}
