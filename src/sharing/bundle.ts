import type { Series } from '../history/series.ts';
import { NO_PARTNER, type Bundle, type BundledDocument } from '../model/bundle.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { maskName } from '../inspection/schema-privacy.ts';
import { isSetPage, mapRoute, type Route } from '../model/route.ts';
import type { Disclosure } from '../model/sensitive.ts';
import { buildAliases, buildPlacements } from './placements.ts';
import { type Shareable, toShareable } from './shareable.ts';

/** Replaces an unreadable document with its error. Leaving it out would make the set look better than it is. */
function unreadableStandIn({ parsed, problems: [cause] }: InspectedDocument): BundledDocument {
  const omission = parsed.source
    ? ' The sender left its text out, since private fields cannot be found in it.'
    : '';
  return { bytes: new TextEncoder().encode(`${cause?.message}${omission}`), isUnreadable: true };
}

/** Drops the documents that may name private values, unless the user chose to share private values. */
export const filterShareable = (
  documents: readonly InspectedDocument[],
  disclosure: Disclosure,
): InspectedDocument[] =>
  documents.filter(({ namesPrivateValues }) => disclosure.private || !namesPrivateValues);

export const describeHeldBack = (documents: readonly InspectedDocument[], disclosure: Disclosure): string[] =>
  documents.flatMap(({ name, namesPrivateValues }) =>
    namesPrivateValues && !disclosure.private
      ? `${name} is left out, since it may name what a report keeps private.`
      : [],
  );

/** Bundles the documents of a page for sharing. `shareables` says what was found in each. */
export function toBundle(
  inspected: readonly InspectedDocument[],
  route: Route,
  series: readonly Series[],
  disclosure: Disclosure,
): { bundle: Bundle; shareables: Shareable[] } {
  const shareables = inspected.map((document) => toShareable(document, disclosure));
  const indexes = new Map(inspected.map(({ id }, index) => [id, index]));
  const indexesOf = (ids: readonly string[] = []): number[] => ids.flatMap((id) => indexes.get(id) ?? []);
  const [placements, aliases] = [buildPlacements(inspected, series), buildAliases(inspected, disclosure)];
  // Only their folders tell the two sides of such a comparison apart.
  const areNamesakes = inspected[0]?.name === inspected[1]?.name;
  const documents = inspected.flatMap((document, index): BundledDocument[] => {
    const shared = shareables[index]?.document;
    const label = document.label.replace(/\.gz$/i, '');
    const labelled = { name: disclosure.private ? label : maskName(label, document.scope) };
    const companions = [
      ...indexesOf(document.companions),
      ...(document.choices.partner === null ? [NO_PARTNER] : []),
    ];
    switch (route.type) {
      case 'document':
        return shared ? [shared] : [];
      case 'comparison':
        return shared
          ? [{ ...shared, ...(areNamesakes && labelled), companions, aliases: aliases.get(document) }]
          : [];
      case 'overview':
      case 'history':
        return [
          {
            ...(shared ?? unreadableStandIn(document)),
            ...labelled,
            companions,
            placement: placements.get(document),
            aliases: aliases.get(document),
          },
        ];
    }
  });
  const layout = isSetPage(route)
    ? inspected.find(({ choices }) => choices.layout)?.choices.layout
    : undefined;
  const level = inspected.find(({ gathered }) => gathered.level)?.gathered.level;
  return {
    shareables,
    bundle: { documents, layout, level, route: mapRoute(route, (id) => indexes.get(id) ?? 0) },
  };
}
