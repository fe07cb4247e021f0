import type { InspectedDocument } from '../inspection/inspected.ts';
import { groupBy } from '../lib/lists.ts';
import { baseName } from '../lib/paths.ts';
import type { DigestOf, Documents } from './parts.ts';

/** Splits the documents of one variant by the tools that wrote them. Two that share any tool stay together. */
export function splitByTool(family: Documents, digestOf: DigestOf): Documents[] {
  if (!family[0].kind?.reader?.isScan || family.length < 2) return [family];
  const toolsOf = (document: InspectedDocument): readonly string[] => digestOf(document).run().tools ?? [];
  const companies = new Map<string, Set<string>>();
  for (const tools of family.map(toolsOf)) {
    const company = new Set(tools.flatMap((tool) => [...(companies.get(tool) ?? [tool])]));
    for (const tool of company) companies.set(tool, company);
  }
  // A report that names no tool is a run that went wrong. It goes with its namesakes, or else with the last of the others.
  const named = family.filter((document) => toolsOf(document).length > 0);
  const likeOf = (document: InspectedDocument): InspectedDocument =>
    toolsOf(document).length > 0
      ? document
      : (named.findLast(({ path }) => baseName(path) === baseName(document.path)) ??
        named.at(-1) ??
        document);
  return [...groupBy(family, (document) => companies.get(toolsOf(likeOf(document))[0] ?? '')).values()];
}
