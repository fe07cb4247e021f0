import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import sirv from 'sirv';
import { appOn, expect, test } from './fixtures.ts';

test.use({ serviceWorkers: 'allow' });

/** A static host that sets no policy header and has the site in a sub-folder, as GitHub Pages does. */
async function hostInFolder() {
  const serve = sirv('dist');
  const host = { release: '' };
  const server = createServer((request, response) => {
    if (!request.url.startsWith('/tools/tallyglass/')) return void response.writeHead(404).end();
    request.url = request.url.replace('/tools/tallyglass', '');
    if (request.url !== '/sw.js') return serve(request, response);
    return void response
      .writeHead(200, { 'Content-Type': 'text/javascript' })
      .end(`${readFileSync('dist/sw.js', 'utf8')}\n// ${host.release}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => server.close().closeAllConnections();
  return Object.assign(host, { url: `http://127.0.0.1:${server.address().port}/tools/tallyglass/`, stop });
}

const untilCached = (page) =>
  page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');

test(
  'from a sub-folder, after one visit, the app works with the server stopped',
  { tag: '@chromium' },
  async ({ page, receive }) => {
    const { url, stop } = await hostInFolder();
    await page.goto(url);
    await untilCached(page);
    const { installabilityErrors } = await (
      await page.context().newCDPSession(page)
    ).send('Page.getInstallabilityErrors');
    expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
    stop();

    await page.reload();
    const app = appOn(page);
    await app.button(/^Tool review/).click();
    await app.button('Source').click();
    await expect(app.editor).toContainText('tidal-geocoder');
    const link = await app.link();
    expect(link.startsWith(`${url}#doc=`)).toBe(true);
    await (await receive(link.replace('#', '?ref=chat#'))).expectVerdict('consistent');
  },
);

test(
  'a new version is offered, and takes over only in the tab that asks',
  { tag: '@chromium' },
  async ({ page, receive }) => {
    const host = await hostInFolder();
    // This tab made the first visit, so it loaded without a service worker.
    await page.goto(host.url);
    await untilCached(page);
    const other = await receive(host.url);
    await other.open('review');
    host.release = 'next';
    await page.evaluate(async () => {
      await (await navigator.serviceWorker.ready).update();
    });
    for (const tab of [page, other.page])
      await expect(tab.getByText('A new version of Tallyglass is ready')).toBeVisible();
    await Promise.all([page.waitForEvent('load'), appOn(page).button('Reload').click()]);
    await expect(page.getByText('A new version')).toBeHidden();

    await other.search('Findings', 'rate');
    await expect(other.names('Findings')).toHaveCount(1);
    await Promise.all([other.page.waitForEvent('load'), other.button('Reload').click()]);
    host.stop();
  },
);

test('the policy is in the page and in our server’s header, and allows no eval and no other origin', async ({
  page,
  request,
}) => {
  await page.goto('/');
  const inPage = await page.locator('meta[http-equiv=Content-Security-Policy]').getAttribute('content');
  expect(inPage).toContain("default-src 'none'");
  expect(inPage).not.toMatch(/unsafe-eval|https?:|\*|blob:/);
  expect((await request.get('/')).headers()['content-security-policy']).toContain(inPage);
});

test(
  'if the editor cannot be loaded, the source is read-only until a second try loads it',
  { tag: '@chromium' },
  async ({ browser, baseURL }) => {
    const page = await browser.newPage({ serviceWorkers: 'block' });
    const app = appOn(page);
    await page.goto(baseURL);
    await app.open('review');
    await page.context().setOffline(true);
    await app.button('Source').click();
    const pane = page.getByRole('complementary', { name: 'Source' });
    await expect(pane).toContainText('The editor could not be loaded');
    await expect(pane).toContainText('Read-only.');
    await expect(pane).toContainText('tidal-geocoder');
    await app.expectVerdict('consistent');

    await page.context().setOffline(false);
    await app.button('Try again').click();
    await expect(app.editor).toContainText('tidal-geocoder');
    // Monaco's own styles place its lines.
    await expect(app.editor.locator('.view-line').first()).toHaveCSS('position', 'absolute');
    await page.close();
  },
);
