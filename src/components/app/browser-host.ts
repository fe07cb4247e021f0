import type { HistoryEntry, Host } from '../state/host.ts';

/** How long a download's URL stays valid, in milliseconds. */
const DOWNLOAD_TIME = 60_000;

export const browserHost: Host = {
  confirm: (question) => confirm(question),

  saveFile(name, content) {
    const link = document.createElement('a');
    link.href = URL.createObjectURL(content);
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_TIME);
  },

  async download(path) {
    const response = await fetch(path).catch(() => undefined);
    if (response?.ok) return response.blob();
    throw new Error(
      'The file could not be loaded. If the tallyglass command served it, run the command again.',
    );
  },

  readHistory: () => ({ entry: history.state as HistoryEntry | null, fragment: location.hash.slice(1) }),

  writeHistory(entry, fragment, mode) {
    const address = location.pathname + location.search + (fragment ? `#${fragment}` : '');
    history[mode === 'push' ? 'pushState' : 'replaceState'](entry, '', address);
  },

  isWide: () => innerWidth >= 900,
  scrollToTop: () => scrollTo(0, 0),
};
