import { expect, test } from 'vitest';
import { example, toInput } from '../../test/support.ts';
import { KINDS } from '../kinds.ts';
import { WorkerClient } from './client.ts';
import { createWorkspace } from './workspace.ts';

const version = (id, revision, name) => ({ ...toInput(example(name), { id }), revision });

test('a worker is sent each revision of a text once, and a new worker all that is kept', async () => {
  const sent = [];
  const client = new WorkerClient(() => {
    const workspace = createWorkspace(KINDS);
    const open = (inputs, onProgress) => {
      sent.push(inputs.flatMap(({ id, content }) => (content ? [id] : [])).join(''));
      return workspace.open(inputs, onProgress);
    };
    return { workspace: { open }, terminate() {} };
  });
  const [a, b, editedB] = [version('a', 0, 'review'), version('b', 0, 'check'), version('b', 1, 'faults')];
  const verdictsOf = async (inputs) =>
    (await client.open(inputs, () => {})).tabs.map(({ verdict }) => verdict);

  await verdictsOf([a]);
  await verdictsOf([a, b]);
  client.commit([a, b]);
  expect(await verdictsOf([a, editedB])).toEqual(['consistent', expect.not.stringMatching(/^consistent/)]);
  await client.rollBack();
  client.cancel();
  expect(await verdictsOf([a, b])).toEqual(['consistent', 'consistent']);
  expect(sent).toEqual(['', 'a', 'b', 'b', 'b', 'ab', '']);
});
