import type { Define, Definition } from '../model/kind.ts';
import { asText, member } from '../lib/json.ts';
import { baseName } from '../lib/paths.ts';
import { listInWords, quote, shorten } from '../lib/words.ts';
import { customValidator } from './validator.ts';
import { type ReadSchema, readSchemas } from './read-schemas.ts';
import type { SchemaEvidence } from '../validators/schema/index.ts';
import { customRenderer } from './renderer.ts';

function obstacleOf({ file, mistakes: [first], missing }: ReadSchema): string | undefined {
  const name = quote(baseName(file.path));
  if (missing.size > 0)
    return `Not checked: its schema ${name} needs ${listInWords([...missing].map(quote))}. Open that too.`;
  return first && `Not checked: its schema ${name} has a mistake. ${first.message}`;
}

function isNamedBy({ file }: ReadSchema, value: unknown): boolean {
  const [address, id] = [member(value, '$schema'), member(file.value, file.draft.idKey)].map((own) =>
    asText(own).replace(/#$/, ''),
  );
  return Boolean(address) && (address === id || baseName(address ?? '') === baseName(file.path));
}

/** Makes a kind of each open schema. Everything that interprets one is loaded with this file, and no sooner. */
export const defineKinds: Define = (documents) => {
  const schemas = readSchemas(
    documents.map((document) => ({ path: document.path, value: JSON.parse(document.text()) as unknown })),
  );
  const ids = new Map(schemas.map(({ file }, index) => [file, documents[index]?.id ?? '']));
  const definitions = schemas.map((own): [string, Definition] => {
    const { file, mistakes, missing, uses } = own;
    const id = ids.get(file) ?? '';
    const partners = [...uses].flatMap((other) => ids.get(other) ?? []);
    const title = shorten(asText(member(file.value, 'title')) || baseName(file.path), 200);
    const evidence: SchemaEvidence = { draft: file.draft.name, mistakes, missing: [...missing] };
    return [
      id,
      {
        kind: {
          id: 'custom',
          label: 'Own schema',
          validator: customValidator(own, title),
          renderer: customRenderer(own, title),
        },
        title,
        sources: [id, ...partners],
        obstacle: obstacleOf(own),
        isNamedBy: (value) => isNamedBy(own, value),
        gathered: { evidence, partners },
      },
    ];
  });
  return Promise.resolve(new Map(definitions));
};
