import type { PassedOverFile } from '../../intake/file-list.ts';
import { baseName } from '../../lib/paths.ts';
import { quote } from '../../lib/words.ts';
import type { Opening } from '../../model/bundle.ts';
import { getInputId, type NewInput } from '../../model/input.ts';
import { KNOWN_FAILURES_KIND } from '../../model/known-failure.ts';
import { documentRoute, isSameRoute, isSetPage, mapRoute, OVERVIEW, type Route } from '../../model/route.ts';
import type { InputSummary, Listing } from '../../worker/listing.ts';
import { isUnsaved, toInputText } from './input-text.ts';
import { fetchLinkedPage, fetchPage, showPage } from './navigation.ts';
import type { Changes, Store } from './store.ts';

interface AddOptions {
  history?: 'push' | 'replace';
  /** The page and view to show, if the inputs came from a link or an HTML file. */
  link?: Opening & { fragment?: string };
  /** The ids of inputs that were dropped together with the new ones, but were open already. */
  repeatedIds?: readonly string[];
  passedOver?: readonly PassedOverFile[];
}

/**
 * The pages to try, in order, after inputs are added. `history` is the route of their series, if they have just
 * one.
 */
function listRoutesForAdded(
  added: readonly InputSummary[],
  link: AddOptions['link'],
  history: Route | undefined,
): Route[] {
  const [first] = added;
  if (!first) return [];
  const showFirst = documentRoute(first.firstId);
  if (link) {
    const route = mapRoute(link.route, (index) => added[index]?.firstId ?? '');
    // If runs were open already, the link's series may have joined them under another id.
    return isSetPage(route) ? [(route.type === 'history' && history) || route, OVERVIEW] : [route, showFirst];
  }
  // Opening evidence or a schema shows the document that uses it, since that is the page that changes.
  const targets = new Set(added.map(({ firstId, userId }) => userId ?? firstId));
  const [id] = targets;
  return id && targets.size === 1 && added.every(({ count }) => count === 1)
    ? [documentRoute(id)]
    : [history ?? OVERVIEW];
}

/**
 * A newly opened file of known failures takes the place of the open ones, or a removed entry would still hold.
 * Returns the ids of the inputs to close.
 */
async function findReplacedInputs(
  store: Store,
  listing: Listing,
  addedIds: readonly string[],
): Promise<string[]> {
  const { knownFiles = [] } = (store.state.checked.length > 0 && (await fetchPage(store, [OVERVIEW]))) || {};
  const hasNewFile = knownFiles.some(({ id }) => addedIds.includes(getInputId(id)));
  return (hasNewFile ? knownFiles : []).flatMap(({ id, name }) => {
    const inputId = getInputId(id);
    if (addedIds.includes(inputId) || listing.inputs[inputId]?.count !== 1) return [];
    const question = `${quote(name)} has edits that are not saved. Replace it with the new file of known failures? Otherwise both apply.`;
    return !isUnsaved(store.state.texts[inputId]) || store.host.confirm(question) ? inputId : [];
  });
}

/** Opens inputs, shows the page that suits them, and returns their ids. */
export async function addInputs(
  store: Store,
  newInputs: readonly NewInput[],
  options: AddOptions = {},
): Promise<string[]> {
  const { history = 'push', link, passedOver = [], repeatedIds = [] } = options;
  const added = store.withNewIds(newInputs);
  const ids = added.map(({ id }) => id);
  const [first] = newInputs;
  if (!first && repeatedIds.length === 0) return ids;
  store.set({
    alert: undefined,
    wasReloaded: false,
    progress: { stage: 'reading', name: baseName(first?.path ?? ''), fraction: 0 },
  });
  let checked = [...store.state.checked, ...added];
  let listing = await store.inspect(checked);
  const givenIds = [...ids, ...repeatedIds];
  const summaries = givenIds.flatMap((id) => listing.inputs[id] ?? []);
  const refusal =
    ids.length === 1 && !(link && isSetPage(link.route)) && (first?.refusal || store.state.checked.length > 0)
      ? summaries[0]?.refusal
      : undefined;
  if (refusal) throw new Error(`${quote(baseName(first?.path ?? ''))} was not opened. ${refusal}`);

  const series = await store.worker.ask('historyOfInputs', givenIds);
  // A single run opens on its own page, unless it is added to the history that is showing or came as a set.
  const isOfSet = isSameRoute(series, store.state.page?.route) || first?.origin?.root !== undefined;
  const routes = series && isOfSet && !link ? [series] : listRoutesForAdded(summaries, link, series);
  let shown = await fetchLinkedPage(store, routes, link?.view);
  const isAboutKnownFailures =
    shown.page?.knownFiles.length || shown.page?.document?.kind === KNOWN_FAILURES_KIND;
  const replaced = isAboutKnownFailures && !link ? await findReplacedInputs(store, listing, givenIds) : [];
  if (replaced.length > 0) {
    checked = checked.filter(({ id }) => !replaced.includes(id));
    listing = await store.inspect(checked);
    shown = await fetchLinkedPage(store, routes, undefined);
  }
  const kept = Object.entries(store.state.texts).filter(([id]) => !replaced.includes(id));
  const texts = Object.fromEntries(
    newInputs.map((input, index) => [ids[index], toInputText(input, link?.fragment)]),
  );
  const changes: Changes = {
    ...shown.changes,
    listing,
    texts: { ...Object.fromEntries(kept), ...texts },
    passedOver: [
      ...new Map(
        [...(store.state.checked.length > 0 ? store.state.passedOver : []), ...passedOver].map((file) => [
          file.path,
          file,
        ]),
      ).values(),
    ],
  };
  showPage(store, shown.page, { history, checked, changes, linkedInputs: link?.fragment ? ids : undefined });
  return ids;
}
