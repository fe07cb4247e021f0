import type { Choices } from '../../inspection/inspected.ts';
import type { Route } from '../../views/page.ts';
import { quote } from '../../lib/words.ts';
import { saveFile } from '../save-file.ts';
import { refresh } from './navigation.ts';
import { getState, setState, worker, type PageInput } from './store.ts';
import { enqueue, inspectInputs } from './tasks.ts';

const TYPING_PAUSE = 150;

/** Edits that are typed but not yet inspected, by input id. */
const typed = new Map<string, string>();

function splitId(documentId: string): { inputId: string; index: number } {
  const [inputId = '', index] = documentId.split(':');
  return { inputId, index: Number(index) };
}

const changed = (inputId: string, change: (input: PageInput) => Partial<PageInput>): PageInput[] =>
  getState().inputs.map((input) => (input.id === inputId ? { ...input, ...change(input) } : input));

/** Only for tasks in the queue. */
async function commit(inputId: string, next: readonly PageInput[]): Promise<boolean> {
  const listing = await inspectInputs(next);
  const inputs = next.filter(({ id }) => id in listing.inputs);
  if (inputs.length < next.length) await inspectInputs(inputs);
  // An edit may leave fewer documents, and closing one leaves none to show.
  const nearest =
    listing.inputs[inputId]?.count === 1
      ? listing.inputs[inputId].firstId
      : listing.count === 1
        ? listing.tabs[0]?.id
        : undefined;
  const fallback: Route = nearest ? { page: 'document', id: nearest } : { page: 'overview' };
  await refresh({ changes: { inputs, listing } }, fallback);
  return true;
}

function replaceText(inputId: string, change: (input: PageInput) => Partial<PageInput>): Promise<boolean> {
  const inputs = changed(inputId, (input) => ({
    isUnsaved: true,
    fragment: undefined,
    revision: input.revision + 1,
    ...change(input),
  }));
  // The page owns the text, so it survives even if inspecting it fails or is cancelled.
  // The editor reloads from the worker, so only once that has the new text.
  setState({
    inputs: inputs.map((input, index) => ({
      ...input,
      textRevision: getState().inputs[index]?.textRevision,
    })),
  });
  return commit(inputId, inputs);
}

export function edit(inputId: string, text: string): void {
  const isWaiting = typed.has(inputId);
  typed.set(inputId, text);
  if (isWaiting) return;
  void enqueue(async () => {
    await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE));
    const content = new Blob([typed.get(inputId) ?? '']);
    typed.delete(inputId);
    await replaceText(inputId, () => ({ content, beforeRepair: undefined }));
  });
}

export function hasUnsavedText(): boolean {
  const { inputs, draft } = getState();
  return typed.size > 0 || draft.trim() !== '' || inputs.some(({ isUnsaved }) => isUnsaved);
}

const reloadsEditor = ({ textRevision = 0 }: PageInput): Partial<PageInput> => ({
  textRevision: textRevision + 1,
});

export function repair(documentId: string): void {
  void enqueue(async () => {
    const content = await worker.ask((workspace) => workspace.repaired(documentId));
    if (!content) return;
    await replaceText(splitId(documentId).inputId, (input) => ({
      ...reloadsEditor(input),
      content,
      repaired: true,
      beforeRepair: input.beforeRepair ?? {
        content: input.content,
        isUnsaved: input.isUnsaved,
        repaired: input.repaired,
      },
    }));
  });
}

export function undoRepair(inputId: string): void {
  void enqueue(() =>
    replaceText(inputId, (input) => ({
      ...reloadsEditor(input),
      ...input.beforeRepair,
      beforeRepair: undefined,
    })),
  );
}

export function choose(documentId: string, choices: Choices): Promise<boolean | undefined> {
  const { inputId, index } = splitId(documentId);
  const withChoices = (input: PageInput): Partial<PageInput> => ({
    choices: { ...input.choices, [index]: { ...input.choices?.[index], ...choices } },
  });
  return enqueue(() => commit(inputId, changed(inputId, withChoices)));
}

export function close(documentId: string): void {
  const input = getState().inputs.find(({ id }) => id === splitId(documentId).inputId);
  if (input?.isUnsaved && !confirm(`${quote(input.name)} has edits that are not saved. Close it anyway?`))
    return;
  void choose(documentId, { closed: true });
}

/** Writes the user's own source whole, private fields included. */
export function save(inputId: string): void {
  void enqueue(() => {
    const input = getState().inputs.find(({ id }) => id === inputId);
    if (!input) return;
    // Edited text is no longer gzipped.
    saveFile(input.revision > 0 ? input.name.replace(/\.gz$/i, '') : input.name, input.content);
    setState({ inputs: changed(inputId, () => ({ isUnsaved: false })) });
  });
}
