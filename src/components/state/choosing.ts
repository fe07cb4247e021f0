import { areEqual } from '../../lib/json.ts';
import { baseName } from '../../lib/paths.ts';
import { formatList, quote } from '../../lib/words.ts';
import { type Choices, type DocumentUpdate, getInputId, updateDocuments } from '../../model/input.ts';
import type { Level } from '../../model/level.ts';
import { documentRoute, type Route } from '../../model/route.ts';
import type { ChoiceScope } from '../../worker/page-queries.ts';
import { isUnsaved, type InputText } from './input-text.ts';
import { fetchPage, replacePage, listFallbackRoutes, showPage } from './navigation.ts';
import { Store } from './store.ts';

type KindChoice = Pick<Choices, 'kind' | 'schema'>;

type Update = Omit<DocumentUpdate, 'id'>;

const toKindChoice = ({ kind, schema }: KindChoice): Update => ({
  choices: { kind, schema },
  editMemory: { schema: undefined },
});

/** The actions that record a choice about documents, such as their kind or level, and those that close documents. */
export function choosingActions(store: Store) {
  const findTargets = (scope: ChoiceScope) => store.worker.ask('choiceTargets', scope);

  async function applyUpdate(ids: readonly string[], update: Update, route?: Route): Promise<true> {
    const checked = updateDocuments(
      store.state.checked,
      ids.map((id) => ({ id, ...update })),
    );
    const listing = await store.inspect(checked);
    const page = await fetchPage(store, route ? [route] : listFallbackRoutes(store, listing));
    if (route) showPage(store, page, { history: 'push', checked, changes: { listing } });
    else replacePage(store, page, { checked, changes: { listing } });
    return true;
  }

  function agreesToClose(text: InputText | undefined, isLast: boolean): boolean {
    if (!text || !isUnsaved(text)) return true;
    const question = isLast
      ? 'Close it anyway?'
      : 'They stay in its source, with its other documents. Close this one?';
    return store.host.confirm(`${quote(baseName(text.path))} has edits that are not saved. ${question}`);
  }

  return {
    /** Sets a document's kind or schema. An empty choice undoes that, for every document that the same schema checks. */
    inspectAs: (id: string, choice: KindChoice) =>
      store.enqueue(async () => {
        const schemaId = store.state.page?.document?.schema?.id;
        const undoesSchema = schemaId && !choice.kind && !choice.schema;
        const { ids } = await findTargets(
          undoesSchema ? { about: 'schema', id: schemaId } : { about: 'kind', id },
        );
        return applyUpdate(ids, toKindChoice(choice));
      }),

    chooseKind: (ids: readonly string[], choice: KindChoice) =>
      store.enqueue(() => applyUpdate(ids, toKindChoice(choice))),

    /** Sets a document's evidence and shows its page. Null rejects the guessed partner, and undefined undoes the choice. */
    choosePartner: (id: string, partner: Choices['partner']) =>
      store.enqueue(() =>
        applyUpdate(
          [id],
          { choices: { partner }, editMemory: { partner: undefined }, linkData: { companions: undefined } },
          documentRoute(id),
        ),
      ),

    /** Stops masking the private paths that edits removed from a schema. */
    dropPrivatePaths: (schemaId: string) =>
      store.enqueue(() =>
        applyUpdate([schemaId], { editMemory: { privatePaths: undefined, typedPrivatePaths: undefined } }),
      ),

    /** Stores the answers read from a section's text form. A paste adds to them (`keepsOthers`), and typing replaces them. */
    answerForm: (section: string, text: string, { keepsOthers = false } = {}) => {
      const id = store.state.page?.document?.id;
      return store.enqueue(async () => {
        if (id === undefined) return false;
        const read = await store.worker.ask('formAnswers', id, section, text);
        const known =
          store.state.checked.find((input) => input.id === getInputId(id))?.choices?.[id]?.answers ?? {};
        const answers = keepsOthers ? { ...known, ...read } : read;
        return areEqual(answers, known) || applyUpdate([id], { choices: { answers } });
      });
    },

    reverseSeries: (history: Route) =>
      store.enqueue(async () => {
        const { ids, isReversed } = await findTargets({ about: 'order', history });
        await applyUpdate(ids, { choices: { reversesSeries: !isReversed } });
      }),

    /** Sets whether a run is a file or a folder. Undefined goes back to guessing. */
    stateLayout: (layout: string | undefined) =>
      store.enqueue(async () =>
        applyUpdate((await findTargets({ about: 'runs' })).ids, { choices: { layout } }),
      ),

    chooseLevel: (level: Level) =>
      store.enqueue(async () =>
        applyUpdate((await findTargets({ about: 'level' })).ids, { choices: { level } }),
      ),

    closeAll: () =>
      store.enqueue(async () => {
        const listing = await store.inspect([]);
        // Asks after the worker has answered, so that edits typed in the meantime are covered too.
        const unsaved = Object.values(store.state.texts)
          .filter(isUnsaved)
          .map(({ path }) => quote(baseName(path)));
        const question = `${formatList(unsaved)} ${unsaved.length > 1 ? 'have' : 'has'} edits that are not saved. Close everything anyway?`;
        if (unsaved.length === 0 || store.host.confirm(question))
          replacePage(store, undefined, {
            checked: [],
            changes: { listing, texts: {}, views: {}, openRows: {}, passedOver: [], served: undefined },
          });
      }),

    close: (id: string) =>
      store.enqueue(async () => {
        const inputId = getInputId(id);
        const { exposed, updates } = (await store.worker.ask('effectsOfClosing', id)) ?? {};
        if (!exposed || !updates) return;
        const isLast = store.state.listing.inputs[inputId]?.count === 1;
        const textWhenAsked = store.state.texts[inputId];
        if (!agreesToClose(textWhenAsked, isLast)) return;
        const warning = `This schema keeps fields of ${formatList(exposed.map(quote))} private. Without it they are shown and shared. Close it anyway?`;
        if (exposed.length > 0 && !store.host.confirm(warning)) return;

        const remembering = updateDocuments(store.state.checked, updates);
        const checked = isLast
          ? remembering.filter((input) => input.id !== inputId)
          : updateDocuments(remembering, [{ id, choices: { isClosed: true } }]);
        const listing = await store.inspect(checked);
        const page = await fetchPage(store, listFallbackRoutes(store, listing));
        const { [inputId]: text, ...others } = store.state.texts;
        // Asks again if the text was edited while the worker was busy.
        if (isLast && text?.latest !== textWhenAsked?.latest && !agreesToClose(text, isLast)) return;
        replacePage(store, page, { checked, changes: { listing, ...(isLast && { texts: others }) } });
      }),
  };
}
