import type { AppState } from '../state/app-state.ts';
import { getDocumentToSave, hasUnsavedText } from '../state/state.ts';
import { listDroppedFiles, toGivenFile } from './given-files.ts';

/** A longer paste would stall a text box or the editor, so it opens as a document. */
const LONGEST_INSERTION = 1_000_000;

function isTyping({ target }: Event): boolean {
  return (
    target instanceof Element &&
    target.closest(
      'textarea:not([data-opens-pastes]), input:not([type=checkbox], [type=file]), .monaco-editor',
    ) !== null
  );
}

function onPaste({ openFiles, openText }: AppState, event: ClipboardEvent): void {
  const data = event.clipboardData;
  if (!data) return;
  const text = data.getData('text/plain');
  const isForBox = isTyping(event) && text !== '' && text.length < LONGEST_INSERTION;
  if (isForBox || (data.files.length === 0 && text.trim() === '')) return;
  event.preventDefault();
  event.stopPropagation();
  // The text is taken from the event, since a text box would change the line ends.
  if (data.files.length > 0) void openFiles([...data.files].map(toGivenFile));
  else void openText(text);
}

function setDragging(isDragging: boolean): void {
  document.body.toggleAttribute('data-dragging', isDragging);
}

function onDragOver(event: DragEvent): void {
  const hasFiles = event.dataTransfer?.types.includes('Files') === true;
  if (hasFiles || !isTyping(event)) event.preventDefault();
  setDragging(hasFiles);
}

let isDraggingFromPage = false;

function onDrop({ openFiles, openText }: AppState, event: DragEvent): void {
  setDragging(false);
  const data = event.dataTransfer;
  if (!data || (data.files.length === 0 && isTyping(event))) return;
  event.preventDefault();
  if (isDraggingFromPage) return;
  const text = data.getData('text/plain');
  if (data.files.length > 0) void openFiles(listDroppedFiles(data));
  else if (text.trim() !== '') void openText(text);
}

function onKeyDown({ getState, save, undoRepair }: AppState, event: KeyboardEvent): void {
  const inputId = getDocumentToSave(getState())?.inputId;
  if (!inputId || !(event.ctrlKey || event.metaKey)) return;
  if (event.key === 's') {
    event.preventDefault();
    save(inputId);
  }
  // The editor and the text boxes undo by themselves, but after Repair the focus is on a button.
  if (event.key === 'z' && !event.shiftKey && !isTyping(event)) void undoRepair(inputId);
}

/** Connects the app to pasting, dropping, shortcuts, Back and Forward, and leaving the page. */
export function listenToWindow(app: AppState): void {
  addEventListener('paste', (event) => onPaste(app, event), { capture: true });
  addEventListener('keydown', (event) => onKeyDown(app, event));
  addEventListener('dragover', onDragOver);
  addEventListener('dragleave', ({ relatedTarget }) =>
    setDragging(relatedTarget !== null && document.body.hasAttribute('data-dragging')),
  );
  addEventListener('dragstart', () => (isDraggingFromPage = true));
  addEventListener('dragend', () => (isDraggingFromPage = false));
  addEventListener('drop', (event) => onDrop(app, event), { capture: true });
  addEventListener('focus', () => void app.checkDisk());
  document.addEventListener('visibilitychange', () => document.hidden || void app.checkDisk());
  addEventListener('popstate', () => void app.followAddress());
  addEventListener('beforeunload', (event) => {
    if (hasUnsavedText(app.getState())) event.preventDefault();
  });
}
