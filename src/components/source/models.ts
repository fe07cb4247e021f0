import { isSameText, type TextVersion } from '../state/input-text.ts';
import type { AppState } from '../state/app-state.ts';
import { LANGUAGE, monaco } from './monaco.ts';

/** The editor's model of an input, which holds its undo history for as long as the input is open. */
interface SyncedModel {
  model: monaco.editor.ITextModel;
  /** The text at the last sync. It saves comparing the model with the app's text on every keystroke. */
  text: string;
}

const models = new Map<string, SyncedModel>();

export const modelPath = (inputId: string): string => `input-${inputId}`;

/** Applies a change that came from outside the editor, such as a repair, as one step that Ctrl+Z undoes. */
function replaceModelText(kept: SyncedModel, text: string): void {
  if (kept.text === text) return;
  const { model } = kept;
  kept.text = text;
  if (isSameText(model.getValue(), text)) return;
  model.pushStackElement();
  model.pushEditOperations(null, [{ range: model.getFullModelRange(), text }], () => null);
  model.pushStackElement();
}

/** Makes an input's model if it has none, and from then on keeps the model and the page's text the same. */
export function syncModel(app: AppState, inputId: string, { text = '', beforeRepair }: TextVersion): void {
  if (models.has(inputId)) return;
  const first = beforeRepair?.text ?? text;
  const model = monaco.editor.createModel(first, LANGUAGE, monaco.Uri.parse(modelPath(inputId)));
  const kept = { model, text: first };
  models.set(inputId, kept);
  replaceModelText(kept, text);

  model.onDidChangeContent(({ changes: [change], isUndoing, isRedoing }) => {
    const edited = model.getValue();
    if (isSameText(kept.text, edited)) return;
    kept.text = edited;
    app.edit(inputId, edited, {
      replacesAll: change?.text.trim() === edited.trim(),
      isUndoOrRedo: isUndoing || isRedoing,
    });
  });
  const unsubscribe = app.subscribe(() => {
    const input = app.getState().texts[inputId];
    if (input) return replaceModelText(kept, input.latest.text ?? kept.text);
    unsubscribe();
    models.delete(inputId);
    // The editor still shows the model until the next render.
    return void setTimeout(() => model.dispose());
  });
}
