import { proxy } from 'comlink';
import { DEFAULT_DISCLOSURE, type Disclosure } from '../../model/sensitive.ts';
import { tableView } from '../../model/view.ts';
import { VIEWER_FILE } from '../../sharing/html-file.ts';
import type { CopyFormat } from '../../tables/copy.ts';
import type { TableFileType } from '../../worker/export-queries.ts';
import type { PageInfo } from '../../worker/page-info.ts';
import { fetchStoredFile, toPaths } from './attaching.ts';
import { checkEdits } from './editing.ts';
import { isStale, getView } from './state.ts';
import { Store } from './store.ts';

/** A name for something exported from a page, such as `run-redundant.csv`. */
function getExportName({ document, route }: PageInfo, ending: string): string {
  const stem = (document?.fileName ?? route.type).replace(
    /(?:\.(?:jsonl?|ndjson|sarif|xml|trx|txt|log|md))?(?:\.gz)?(?: #(\d+))?$/i,
    (_, number?: string) => (number ? `-${number}` : ''),
  );
  return stem + ending.replace(/[^\w.-]+/g, '-');
}

export function exportingActions(store: Store) {
  const { worker, host } = store;

  /** Runs an export only if the page is up to date: a stale one may contain the very text that the last edit removed. */
  const ifUpToDate = <Result>(task: (page: PageInfo) => Promise<Result> | Result) =>
    store.enqueue(async () => {
      await checkEdits(store);
      const { page } = store.state;
      if (page && isStale(store.state))
        throw new Error(
          'This report is older than your last edit. Mend the source first, or save it as it is.',
        );
      store.showProgress({ stage: 'preparing', name: 'the export' });
      return page && task(page);
    });

  /** Like `ifUpToDate`, but first asks the reader to confirm any privacy warning. For exports that have no dialog. */
  const ifConfirmed = <Result>(task: (page: PageInfo) => Promise<Result>) =>
    ifUpToDate((page) => {
      const { acceptedWarnings } = store.state;
      const warnings = page.privacyWarnings.filter((warning) => !acceptedWarnings.includes(warning));
      if (warnings.length > 0 && !host.confirm(`${warnings.join(' ')} Go on anyway?`)) return undefined;
      store.set({ acceptedWarnings: page.privacyWarnings });
      return task(page);
    });

  const fetchMarkdown = ({ route }: PageInfo, disclosure: Disclosure) =>
    worker.ask('markdown', route, getView(store.state), disclosure);

  async function saveHtml(page: PageInfo, disclosure: Disclosure): Promise<void> {
    const viewer = await worker.unlessCancelled(host.download(VIEWER_FILE));
    const files = store.state.attachmentFiles;
    const file = await worker.ask(
      'html',
      page.ref,
      getView(store.state),
      disclosure,
      viewer,
      toPaths(files),
      proxy((index: number) => fetchStoredFile(store, files[index])),
      proxy((alert: string) => store.set({ alert })),
    );
    host.saveFile(getExportName(page, '.html'), file);
  }

  return {
    openShare: () => ifUpToDate(() => store.set({ sharing: 'link' })),
    closeShare: () => store.set({ sharing: undefined }),
    downloadSharedFiles: (disclosure: Disclosure) =>
      ifUpToDate(async (page) => {
        for (const { name, content } of await worker.ask('sharedFiles', page.ref, disclosure))
          host.saveFile(name, content);
      }),
    markdown: () => ifConfirmed((page) => fetchMarkdown(page, DEFAULT_DISCLOSURE)),
    sharedMarkdown: (disclosure: Disclosure) => ifUpToDate((page) => fetchMarkdown(page, disclosure)),

    /** Documents with private or verbatim fields, or with attachments, go through the Share dialog, which lists them. */
    exportHtml: () =>
      ifUpToDate(async (page) => {
        const paths = toPaths(store.state.attachmentFiles);
        const needsConsent =
          (await worker.ask('needsConsent', page.route)) ||
          (await worker.ask('attachmentsToShare', page.route, DEFAULT_DISCLOSURE, paths)).remarks.length > 0;
        if (needsConsent) store.set({ sharing: 'html' });
        else await saveHtml(page, DEFAULT_DISCLOSURE);
      }),

    downloadHtml: (disclosure: Disclosure) => ifUpToDate((page) => saveHtml(page, disclosure)),

    downloadMarkdown: () =>
      ifConfirmed(async (page) => {
        const text = (await fetchMarkdown(page, DEFAULT_DISCLOSURE)) ?? '';
        host.saveFile(getExportName(page, '.md'), new Blob([text], { type: 'text/markdown' }));
      }),

    downloadTable: (section: string, format: TableFileType) =>
      ifConfirmed(async (page) => {
        const view = tableView(getView(store.state), section);
        const file = await worker.ask('tableFile', page.ref, section, view, format);
        host.saveFile(getExportName(page, `-${section}.${format}`), file);
      }),

    copyOfFailure: (pointer: string) => ifConfirmed((page) => worker.ask('copyFailure', page.route, pointer)),

    copyOfAttachment: (text: string) => ifConfirmed((page) => worker.ask('copyAttachment', page.route, text)),

    copyOfTable: (section: string, format: CopyFormat, keys?: readonly string[]) =>
      ifConfirmed((page) =>
        worker.ask('copy', page.ref, section, tableView(getView(store.state), section), format, keys),
      ),
  };
}
