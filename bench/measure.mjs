// Timing inside the page, so that the driver's own delays are no part of a figure.

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** A module that makes a process print its peak memory in kB, last on standard error. */
export const REPORT_PEAK =
  'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';

/** About as soon as a person can choose a file. */
const PAUSE_AFTER_LOAD = 700;

/** A first visit: nothing is cached, and the service worker installs as it would. */
export async function freshPage(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 900 } });
  page.setDefaultTimeout(300_000);
  await page.goto(url);
  await page.waitForTimeout(PAUSE_AFTER_LOAD);
  return page;
}

/**
 * Milliseconds from a DOM event to the first frame after the text at `selector` has changed, and the
 * longest main-thread task on the way. Tasks under 50 ms are not reported by the browser, and count as 0.
 */
export async function timed(page, event, selector, act) {
  await page.evaluate(
    ([type, watched]) => {
      const read = () => document.querySelector(watched)?.textContent;
      const before = read();
      let start = 0;
      let longest = 0;
      // The browser lists a chosen folder's files in the task that then fires the event.
      const sinceStart = ({ startTime, duration }) => startTime + duration - Math.max(start, startTime);
      const tasks = new PerformanceObserver(
        (list) => (longest = Math.max(longest, ...list.getEntries().map(sinceStart))),
      );
      tasks.observe({ type: 'longtask' });
      addEventListener(type, () => (start = performance.now()), { capture: true, once: true });
      window.timing = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error(`${watched} never changed.`)), 60_000);
        const changes = new MutationObserver(async () => {
          if (read() === before || read() === undefined) return;
          changes.disconnect();
          await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
          const time = performance.now() - start;
          // Sections below the first screen follow in later frames, and their tasks count too.
          do await new Promise((later) => setTimeout(later, 100));
          while (document.querySelector('[aria-busy=true]'));
          resolve({ time, longest });
        });
        changes.observe(document.body, {
          subtree: true,
          childList: true,
          characterData: true,
          attributes: true,
        });
      });
    },
    [event, selector],
  );
  await act();
  return page.evaluate(() => window.timing);
}

export const timedOpen = (page, path, selector = '[data-verdict], [data-section=documents]') =>
  timed(page, 'change', selector, () => page.locator('input[type=file]').setInputFiles(path));

export function printTable(title, headers, rows) {
  const line = (cells) =>
    `| ${cells.map((cell) => (typeof cell === 'number' ? Math.round(cell).toLocaleString('en') : cell)).join(' | ')} |`;
  console.log(
    [
      `\n${title}\n`,
      line(headers),
      line(headers.map((_, index) => (index === 0 ? '---' : '--:'))),
      ...rows.map(line),
    ].join('\n'),
  );
}
