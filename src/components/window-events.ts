import { quote } from '../text/words.ts';
import { hasUnsavedText, save } from './state/editing.ts';
import { followAddress, openFiles, openText } from './state/opening.ts';
import { getState, setState } from './state/store.ts';

function isTyping({ target }: Event): boolean {
  return (
    target instanceof Element &&
    target.closest('textarea, input:not([type=checkbox], [type=file]), .monaco-editor') !== null
  );
}

function onPaste(event: ClipboardEvent): void {
  const data = event.clipboardData;
  if (!data || event.defaultPrevented) return;
  const text = data.getData('text/plain');
  if (data.files.length > 0 && (text === '' || !isTyping(event))) openFiles([...data.files]);
  else if (isTyping(event) || text.trim() === '') return;
  else void openText(text);
  event.preventDefault();
}

function markDragging(isDragging: boolean): void {
  document.body.toggleAttribute('data-dragging', isDragging);
}

function onDragOver(event: DragEvent): void {
  const hasFiles = event.dataTransfer?.types.includes('Files') === true;
  if (hasFiles || !isTyping(event)) event.preventDefault();
  markDragging(hasFiles);
}

let isDraggingFromPage = false;

function onDrop(event: DragEvent): void {
  markDragging(false);
  const data = event.dataTransfer;
  if (!data || (data.files.length === 0 && isTyping(event))) return;
  event.preventDefault();
  if (isDraggingFromPage) return;
  const folders = [...data.items].flatMap((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? [entry.name] : [];
  });
  const text = data.getData('text/plain');
  if (folders[0] !== undefined)
    setState({ alert: `${quote(folders[0])} is a folder. Open it, then drop the files inside.` });
  else if (data.files.length > 0) openFiles([...data.files]);
  else if (text.trim() !== '') void openText(text);
}

function onKeyDown(event: KeyboardEvent): void {
  const inputId = getState().report?.document?.inputId;
  if (!inputId || event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  save(inputId);
}

/** Paste and drop work anywhere, at any time. */
export function listenToWindow(): void {
  addEventListener('paste', onPaste);
  addEventListener('keydown', onKeyDown);
  addEventListener('dragover', onDragOver);
  addEventListener('dragleave', ({ relatedTarget }) =>
    markDragging(relatedTarget !== null && document.body.hasAttribute('data-dragging')),
  );
  addEventListener('dragstart', () => (isDraggingFromPage = true));
  addEventListener('dragend', () => (isDraggingFromPage = false));
  addEventListener('drop', onDrop, { capture: true });
  addEventListener('popstate', followAddress);
  addEventListener('beforeunload', (event) => {
    if (hasUnsavedText()) event.preventDefault();
  });
}
