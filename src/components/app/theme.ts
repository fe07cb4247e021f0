import { useSyncExternalStore } from 'react';

const STORAGE_KEY = 'tallyglass-theme';
const system = matchMedia('(prefers-color-scheme: dark)');
const { dataset } = document.documentElement;

/** Browsers that block storage throw on any use of it. The theme then lasts for the visit. */
function withStorage(action: (storage: Storage) => void): void {
  try {
    action(localStorage);
  } catch {
    // Nothing to undo.
  }
}

withStorage((storage) => (dataset['theme'] = storage.getItem(STORAGE_KEY) ?? ''));

const isDark = (): boolean => (dataset['theme'] ? dataset['theme'] === 'dark' : system.matches);

/** Choosing the system's own theme goes back to following the system. */
export function toggleTheme(): void {
  const wantsDark = !isDark();
  const theme = wantsDark === system.matches ? '' : wantsDark ? 'dark' : 'light';
  dataset['theme'] = theme;
  withStorage((storage) => (theme ? storage.setItem(STORAGE_KEY, theme) : storage.removeItem(STORAGE_KEY)));
  system.dispatchEvent(new Event('change'));
}

function subscribe(listener: () => void): () => void {
  system.addEventListener('change', listener);
  return () => system.removeEventListener('change', listener);
}

export function useIsDark(): boolean {
  return useSyncExternalStore(subscribe, isDark);
}
