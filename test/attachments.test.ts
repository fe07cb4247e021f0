import { describe, expect, test } from 'vitest';
import { toPaths } from '../src/components/state/attaching.ts';
import { newApp } from './app.ts';
import { inline, opened, png, report, SHOT, show, toAttachment, toGiven, zip } from './attachments.ts';

describe('a stated path finds a given file', () => {
  const e2e = report([SHOT]);
  test.each([
    ['by its ending', { 'a/e2e.json': e2e, 'a/test-results/pay/test-failed-1.png': png('yes') }, 'yes'],
    ['in a zip', { 'a.zip': zip({ 'e2e.json': e2e, 'pay/test-failed-1.png': png('yes') }) }, 'yes'],
    [
      'in an inner zip',
      { 'a.zip': zip({ 'b.zip': zip({ 'e2e.json': e2e, 'pay/test-failed-1.png': png('yes') }) }) },
      'yes',
    ],
    ['by its name, if it came without a folder', { 'e2e.json': e2e, 'test-failed-1.png': png('yes') }, 'yes'],
    [
      'by the longest ending',
      {
        'a/e2e.json': e2e,
        'a/old/pay/test-failed-1.png': png('no'),
        'a/test-results/pay/test-failed-1.png': png('yes'),
      },
      'yes',
    ],
    [
      'but not another test’s',
      { 'a/e2e.json': e2e, 'a/test-results/cart/test-failed-1.png': png('no') },
      'not given: test-results',
    ],
    [
      'but not one of two that fit as well',
      { 'a/e2e.json': e2e, 'a/x/pay/test-failed-1.png': png('no'), 'a/y/pay/test-failed-1.png': png('no') },
      'unclear: test-results',
    ],
    [
      'but not one that fits two tests',
      { 'e2e.json': report([SHOT], [SHOT.replace('pay', 'cart')]), 'test-failed-1.png': png('no') },
      'unclear: test-results',
    ],
    [
      'of its own run',
      {
        'a/mon/old.json': e2e,
        'a/mon/test-results/pay/test-failed-1.png': png('no'),
        'a/tue/e2e.json': e2e,
        'a/tue/pay/test-failed-1.png': png('yes'),
      },
      'yes',
    ],
    [
      'but not another run’s',
      {
        'a/mon/old.json': report(),
        'a/mon/test-results/pay/test-failed-1.png': png('no'),
        'a/tue/e2e.json': e2e,
      },
      'unclear: test-results',
    ],
    [
      'even if that run left no report',
      { 'a/run-1/pay/test-failed-1.png': png('no'), 'a/run-2/e2e.json': e2e },
      'not given: test-results',
    ],
    [
      'and not one that two runs name',
      { 'a/old.json': e2e, 'a/e2e.json': e2e, 'a/test-results/pay/test-failed-1.png': png('no') },
      'unclear: test-results',
    ],
    [
      'that the shards of a run share a folder for',
      {
        'a/other.json': report([SHOT.replace('pay', 'cart')]),
        'a/e2e.json': e2e,
        'a/test-results/pay/test-failed-1.png': png('yes'),
      },
      'yes',
    ],
  ])('%s', async (_, files, expected) => {
    expect(await show(await opened(files), [SHOT])).toEqual([expected]);
  });

  test('that Windows wrote', async () => {
    const path = 'D:\\a\\shop\\test-results\\pay\\test-failed-1.png';
    const app = await opened({ 'a/e2e.json': report([path]), 'a/pay/test-failed-1.png': png('yes') });
    expect(await show(app, [path])).toEqual(['yes']);
  });

  test.each(['cart-expected.png', 'cart-linux.png'])(
    'and the baseline %s is the copy that its attempt left',
    async (name) => {
      const sides = [
        { name, path: '/ci/e2e/shop-snapshots/cart-linux.png' },
        '/ci/test-results/pay/cart-actual.png',
      ];
      const files = {
        'a/e2e.json': report(sides),
        'a/shop-snapshots/cart-linux.png': png('baseline'),
        'a/pay/cart-actual.png': png('actual'),
      };
      expect(await show(await opened(files), sides)).toEqual(['baseline', 'actual']);
      expect(await show(await opened({ ...files, 'a/pay/cart-expected.png': png('copy') }), sides)).toEqual([
        'copy',
        'actual',
      ]);
    },
  );
});

describe('on the page', () => {
  const results = (word) =>
    toGiven({
      'test-results/.last-run.json': '{"status":"failed"}',
      [`test-results/pay/attachments/cart-${'0'.repeat(40)}.json`]: '{"items":2}',
      'test-results/pay/trace.zip': zip({ 'test.trace': '{"version":8}' }),
      'test-results/pay/test-failed-1.png': png(word),
    });

  test.each(['openFiles', 'addAttachments'])(
    '%s adds the missing folder, and opens nothing',
    async (action) => {
      const app = await opened({ 'e2e.json': report([SHOT]) });
      await app[action](results('yes'));
      expect(await show(app, [SHOT])).toEqual(['yes']);
      expect(app.getState()).toMatchObject({ alert: undefined, listing: { count: 1 } });
    },
  );

  test('adding a folder settles whose files they are', async () => {
    const app = await opened({
      'a/e2e.json': report([SHOT]),
      'a/old.json': report([SHOT]),
      'a/pay/test-failed-1.png': png('no'),
    });
    await app.navigate({ type: 'document', id: '1:0' });
    await app.addAttachments(results('yes'));
    expect(await show(app, [SHOT])).toEqual(['yes']);
    expect(await show(app, [SHOT], 'old.json')).toEqual(['unclear: test-results']);
  });

  test('a later report gets nothing of an earlier drop, open or closed', async () => {
    const app = await opened({ 'a/e2e.json': report([SHOT], []), 'a/pay/test-failed-1.png': png('no') });
    await app.openFiles(toGiven({ 'e2e.json': report([SHOT]) }));
    expect(await show(app, [SHOT])).toEqual(['unclear: test-results']);
    await app.close('1:0');
    expect(await show(app, [SHOT])).toEqual(['not given: test-results']);
  });

  test('only the bytes of an image make an image', async () => {
    const app = await opened({
      'a/e2e.json': report([SHOT]),
      'a/pay/test-failed-1.png': '<svg onload="alert(1)"/>',
    });
    const files = app.getState().attachmentFiles;
    const [found] = await app.ask('attachments', '1:0', [toAttachment(SHOT)], toPaths(files));
    const { content, text } = await app.ask('attachmentContent', '1:0', found, files[found.file]);
    expect([content.type, text]).toEqual(['application/octet-stream', '<svg onload="alert(1)"/>']);
  });

  test('the copy of a text has no credential', async () => {
    const app = await opened({ 'a/e2e.json': report([]) });
    expect(await app.copyOfAttachment('items=2 API_KEY=hunter2hunter2')).toBe('items=2 API_KEY=[removed]');
  });

  test('a link holds no attachment, and its recipient is told', async () => {
    const app = await opened({
      'a/e2e.json': report([SHOT, inline('note', 'text/plain', 'hello')]),
      'a/pay/test-failed-1.png': png('no'),
    });
    const body = {
      name: 'note',
      bodyPointer: '/suites/0/specs/0/tests/0/results/0/attachments/1/body',
      isBase64: true,
    };
    expect(await show(app, [SHOT, body])).toEqual(['no', 'hello']);
    const recipient = newApp();
    await recipient.openText(await app.link());
    expect(await show(recipient, [SHOT, body])).toEqual(['left out: test-results', 'left out']);
  });
});
