import { useSyncExternalStore } from 'react';

/** The manual reads this key too, in tools/docs-plugin.ts. */
const STORAGE_KEY = 'tallyglass-theme';
const systemPrefersDark = matchMedia('(prefers-color-scheme: dark)');
const { dataset } = document.documentElement;

/** Browsers that block storage throw on any use of it. The theme then lasts for the visit. */
function withStorage(action: (storage: Storage) => void): void {
  try {
    action(localStorage);
  } catch {
    // The page works without storage.
  }
}

// An empty theme means that the page follows the system.
withStorage((storage) => (dataset['theme'] = storage.getItem(STORAGE_KEY) ?? ''));

const isDark = (): boolean => (dataset['theme'] ? dataset['theme'] === 'dark' : systemPrefersDark.matches);

/** Choosing the system's own theme goes back to following the system. */
export function toggleTheme(): void {
  const wantsDark = !isDark();
  const theme = wantsDark === systemPrefersDark.matches ? '' : wantsDark ? 'dark' : 'light';
  dataset['theme'] = theme;
  withStorage((storage) => (theme ? storage.setItem(STORAGE_KEY, theme) : storage.removeItem(STORAGE_KEY)));
  // This tells the users of `useIsDark` to look again.
  systemPrefersDark.dispatchEvent(new Event('change'));
}

function subscribe(listener: () => void): () => void {
  systemPrefersDark.addEventListener('change', listener);
  return () => systemPrefersDark.removeEventListener('change', listener);
}

export function useIsDark(): boolean {
  return useSyncExternalStore(subscribe, isDark);
}
