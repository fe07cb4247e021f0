import { inspect, toInput } from './support.ts';

export const DRAFT = 'https://json-schema.org/draft/2020-12/schema';

const asInput = (value, id, choices) =>
  toInput(JSON.stringify(value, null, 2), { id, path: `${id}.json`, choices: { [`${id}:0`]: choices } });

/** Inspects a value as `--schema` does. Further schemas are given by name. */
export async function underSchema(schema, value, others = {}) {
  const [document, definer] = await inspect([
    asInput(value, 'report'),
    asInput(schema, 'schema', { isSchema: true, isDefaultSchema: true }),
    ...Object.entries(others).map(([name, other]) => asInput(other, name, { isSchema: true })),
  ]);
  return { document, definer };
}

export const messagesOf = ({ problems }) => problems.map(({ message }) => message);
