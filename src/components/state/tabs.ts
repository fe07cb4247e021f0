import type { Tab } from '../../worker/listing.ts';
import { isUnsaved } from './input-text.ts';
import type { State } from './state.ts';

/** The tabs to draw. If there are too many documents, only the current one and those with unsaved edits get a tab. */
export function listTabs({ listing, page, texts }: Pick<State, 'listing' | 'page' | 'texts'>): Tab[] {
  if (listing.tabs.length > 0) return listing.tabs;
  const shown = page?.document;
  const shownTabs: Tab[] = shown
    ? [{ ...shown, outcome: page.summary.outcome, mark: page.summary.mark, inputIds: page.inputIds ?? [] }]
    : [];
  const unsavedTabs = Object.keys(texts).flatMap((inputId): Tab[] => {
    const input = listing.inputs[inputId];
    if (!input || !isUnsaved(texts[inputId])) return [];
    if (shown?.inputId === inputId) return shownTabs;
    return [{ id: input.firstId, name: input.firstName, mark: 'neutral', inputIds: [inputId] }];
  });
  return [...new Set([...unsavedTabs, ...shownTabs])];
}
