import { isSameText, type Version } from '../state/input-text.ts';
import type { AppState } from '../state/app-state.ts';
import { LANGUAGE, monaco } from './monaco.ts';

/** The editor's model of an input, which holds its undo history for as long as the input is open. */
interface KeptModel {
  model: monaco.editor.ITextModel;
  /** The page's text as the model last had it, which spares comparing the two on every keystroke. */
  text: string;
}

const models = new Map<string, KeptModel>();

export const modelPath = (inputId: string): string => `input-${inputId}`;

/** Puts a text that the editor did not write into its model, as one step that Ctrl+Z undoes. */
function follow(kept: KeptModel, text: string): void {
  if (kept.text === text) return;
  const { model } = kept;
  kept.text = text;
  if (isSameText(model.getValue(), text)) return;
  model.pushStackElement();
  model.pushEditOperations(null, [{ range: model.getFullModelRange(), text }], () => null);
  model.pushStackElement();
}

/** Makes an input's model if it has none, and from then on keeps the model and the page's text the same. */
export function keepModel(app: AppState, inputId: string, { text = '', beforeRepair }: Version): void {
  if (models.has(inputId)) return;
  const first = beforeRepair?.text ?? text;
  const model = monaco.editor.createModel(first, LANGUAGE, monaco.Uri.parse(modelPath(inputId)));
  const kept = { model, text: first };
  models.set(inputId, kept);
  follow(kept, text);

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
    if (input) return follow(kept, input.latest.text ?? kept.text);
    unsubscribe();
    models.delete(inputId);
    // The editor that shows the model leaves the page only with the next drawing.
    return void setTimeout(() => model.dispose());
  });
}
