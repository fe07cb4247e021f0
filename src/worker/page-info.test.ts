import { expect, test } from 'vitest';
import { newApp } from '../../test/app.ts';

test('a failed check comes without its violations, which the problems already list', async () => {
  const app = newApp();
  await app.openFile({ tool: 't', rating: 9, outcome: 'success' });
  const { checks, problems } = app.shown();
  expect(problems).toMatchObject([{ rule: 'schema', pointer: '/rating' }]);
  expect(checks.filter(({ status }) => status === 'failed')).toMatchObject([
    { id: 'schema', violations: undefined },
  ]);
});
