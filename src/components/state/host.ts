import type { RemoteFile } from '../../model/attachment-file.ts';
import type { Route } from '../../model/route.ts';

/** What the app stores in the browser's history. Its ids are valid only during the page load that wrote them. */
export interface HistoryEntry {
  pageLoad: number;
  route: Route | undefined;
  /** The ids of the inputs that came from the link in this entry's address. */
  linkedInputs?: readonly string[];
}

/** All that the page's state needs of the browser, so that a test can stand in for it. */
export interface Host {
  /** In an HTML file, its packed documents. The page then opens and closes no others. */
  embeddedData?: string;
  /** In an HTML file, the attachments that it carries. */
  embeddedAttachments?: readonly RemoteFile[];
  confirm(question: string): boolean;
  saveFile(name: string, content: Blob): void;
  /** Fetches a file from the app's own folder. */
  download(path: string): Promise<Blob>;
  /** The present history entry, and what follows the `#` in its address. */
  readHistory(): { entry: HistoryEntry | null; fragment: string };
  writeHistory(entry: HistoryEntry, fragment: string | undefined, mode: 'push' | 'replace'): void;
  /** Whether the source pane fits beside the report. */
  isWide(): boolean;
  scrollToTop(): void;
}
