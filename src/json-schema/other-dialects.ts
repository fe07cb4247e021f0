import { asText, getMember } from '../lib/json.ts';
import { parentPointer, toPath, valueAt } from '../lib/pointer.ts';
import { DIALECTS } from './dialects.ts';
import { type Schema, collectAllOf } from './graph.ts';
import { isValid } from './validate.ts';
import { getMetaSchema } from './link.ts';
import type { SchemaFile } from './references.ts';

/** For a mistake at a keyword, a sentence that names the newest dialect in which the keyword would be right. */
export function suggestOtherDialect(file: SchemaFile, at: string): string | undefined {
  if (at === '' || !file.locations.has(valueAt(file.value, parentPointer(at)))) return undefined;
  const [keyword, argument] = [asText(toPath(at).at(-1)), valueAt(file.value, at)];
  const fitting = DIALECTS.filter((dialect) =>
    [...collectAllOf(getMetaSchema(dialect))].some(({ properties }) =>
      isValid((getMember(properties, keyword) ?? false) as Schema, argument),
    ),
  );
  const [newest] = fitting;
  // If the schema's own dialect allows the keyword, the mistake is another, such as a property that is named like a keyword.
  if (!newest || argument === undefined || fitting.includes(file.dialect)) return undefined;
  return `Draft ${newest.name} writes it so, but this schema is read as draft ${file.dialect.name}. If it is of that draft, set $schema to ${newest.address}`;
}
