import { quote } from '../lib/words.ts';
import { hasUnsavedText, save } from './state/editing.ts';
import { followAddress, openFiles, openText } from './state/opening.ts';
import { getState, setState } from './state/store.ts';

/** A text box or the editor stalls on a longer paste, so that opens as a document. */
const LONGEST_INSERTION = 1_000_000;

function isTyping({ target }: Event): boolean {
  return (
    target instanceof Element &&
    target.closest(
      'textarea:not([data-opens-pastes]), input:not([type=checkbox], [type=file]), .monaco-editor',
    ) !== null
  );
}

function onPaste(event: ClipboardEvent): void {
  const data = event.clipboardData;
  if (!data) return;
  const text = data.getData('text/plain');
  const isForBox = isTyping(event) && text !== '' && text.length < LONGEST_INSERTION;
  if (isForBox || (data.files.length === 0 && text.trim() === '')) return;
  event.preventDefault();
  event.stopPropagation();
  // From the event, since a text box would change the line ends.
  if (data.files.length > 0) openFiles([...data.files]);
  else void openText(text);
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
  addEventListener('paste', onPaste, { capture: true });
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
