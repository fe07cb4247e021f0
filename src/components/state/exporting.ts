import { VIEWER_FILE } from '../../sharing/html-file.ts';
import { DEFAULT_DISCLOSURE, type Disclosure } from '../../model/sensitive.ts';
import { tableView } from '../../model/view.ts';
import type { CopyFormat } from '../../tables/copy.ts';
import type { Report } from '../../worker/report.ts';
import { checkEdits } from './editing.ts';
import { isStale, viewOf } from './state.ts';
import { Store } from './store.ts';
import { refOf } from './viewing.ts';

/** A name for something exported from a page, such as `run-redundant.csv`. */
function exportName({ document, route }: Report, ending: string): string {
  const stem = (document?.fileName ?? route.page).replace(
    /(?:\.(?:jsonl?|ndjson|txt|log|md))?(?:\.gz)?(?: #(\d+))?$/i,
    (_, number?: string) => (number ? `-${number}` : ''),
  );
  return stem + ending.replace(/[^\w.-]+/g, '-');
}

export function exportingActions(store: Store) {
  const { worker, host } = store;

  /** Nothing leaves from a stale report: it may hold the very text that the last edit took out. */
  const whenCurrent = <Result>(task: (report: Report) => Promise<Result> | Result) =>
    store.enqueue(async () => {
      await checkEdits(store);
      const { report } = store.state;
      if (report && isStale(store.state))
        throw new Error(
          'This report is older than your last edit. Mend the source first, or save it as it is.',
        );
      return report && task(report);
    });

  const markdownOf = ({ route }: Report, disclosure: Disclosure) =>
    worker.ask((workspace) => workspace.markdown(route, viewOf(store.state), disclosure));

  async function saveHtml(report: Report, disclosure: Disclosure): Promise<void> {
    const viewer = await host.download(VIEWER_FILE);
    const file = await worker.ask((workspace) =>
      workspace.html(refOf(report), viewOf(store.state), disclosure, viewer),
    );
    host.saveFile(exportName(report, '.html'), file);
  }

  return {
    openShare: () => whenCurrent(() => store.set({ sharing: 'link' })),
    closeShare: () => store.set({ sharing: undefined }),
    saveFile: (name: string, content: Blob) => host.saveFile(name, content),
    markdown: (disclosure = DEFAULT_DISCLOSURE) => whenCurrent((report) => markdownOf(report, disclosure)),

    /** Documents with private or verbatim fields go through the Share dialog, which lists them. */
    exportHtml: () =>
      whenCurrent(async (report) => {
        if (await worker.ask((workspace) => workspace.needsConsent(report.route)))
          store.set({ sharing: 'html' });
        else await saveHtml(report, DEFAULT_DISCLOSURE);
      }),

    downloadHtml: (disclosure: Disclosure) => whenCurrent((report) => saveHtml(report, disclosure)),

    downloadMarkdown: () =>
      whenCurrent(async (report) => {
        const text = (await markdownOf(report, DEFAULT_DISCLOSURE)) ?? '';
        host.saveFile(exportName(report, '.md'), new Blob([text], { type: 'text/markdown' }));
      }),

    downloadTable: (section: string, format: 'csv' | 'xlsx') =>
      whenCurrent(async (report) => {
        const view = tableView(viewOf(store.state), section);
        const file = await worker.ask((workspace) =>
          workspace[format === 'csv' ? 'csv' : 'workbook'](refOf(report), section, view),
        );
        host.saveFile(exportName(report, `-${section}.${format}`), file);
      }),

    copyOfTable: (section: string, format: CopyFormat, keys?: readonly string[]) =>
      whenCurrent((report) =>
        worker.ask((workspace) =>
          workspace.copy(refOf(report), section, tableView(viewOf(store.state), section), format, keys),
        ),
      ),
  };
}
