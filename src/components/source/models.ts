import { isSameText, type TextVersion } from '../state/input-text.ts';
import type { AppState } from '../state/app-state.ts';
import { LANGUAGE, monaco } from './monaco.ts';

/** The inputs that have a model in the editor. It holds their undo history for as long as they are open. */
const syncedIds = new Set<string>();

/** The editor shows the last part of a model's path above a problem. */
export const modelPath = (inputId: string): string => `${inputId}/Source`;

/** Makes an input's model if it has none, and from then on keeps the model and the page's text the same. */
export function syncModel(app: AppState, inputId: string, { text = '', beforeRepair }: TextVersion): void {
  if (syncedIds.has(inputId)) return;
  syncedIds.add(inputId);
  // The text at the last sync. It saves comparing the model with the app's text on every keystroke.
  let synced = beforeRepair?.text ?? text;
  const model = monaco.editor.createModel(synced, LANGUAGE, monaco.Uri.parse(modelPath(inputId)));

  /** Applies a change that came from outside the editor, such as a repair, as one step that Ctrl+Z undoes. */
  function replaceText(next = synced): void {
    if (next === synced) return;
    synced = next;
    if (isSameText(model.getValue(), next)) return;
    model.pushStackElement();
    model.pushEditOperations(null, [{ range: model.getFullModelRange(), text: next }], () => null);
    model.pushStackElement();
  }
  replaceText(text);

  model.onDidChangeContent(({ changes: [change], isUndoing, isRedoing }) => {
    const edited = model.getValue();
    if (isSameText(synced, edited)) return;
    synced = edited;
    app.edit(inputId, edited, {
      replacesAll: change?.text.trim() === edited.trim(),
      isUndoOrRedo: isUndoing || isRedoing,
    });
  });
  const unsubscribe = app.subscribe(() => {
    const input = app.getState().texts[inputId];
    if (input) return replaceText(input.latest.text);
    unsubscribe();
    syncedIds.delete(inputId);
    // The editor still shows the model until the next render.
    return void setTimeout(() => model.dispose());
  });
}
