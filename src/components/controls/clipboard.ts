import { useEffect, useState } from 'react';

const CONFIRMATION_TIME = 1800;

export async function writeClipboard(text: string, html?: string): Promise<void> {
  if (!('clipboard' in navigator))
    throw new Error('This browser allows copying only on https. Select the text and copy it by hand.');
  const writing =
    html === undefined
      ? navigator.clipboard.writeText(text)
      : navigator.clipboard.write([
          new ClipboardItem({
            'text/plain': new Blob([text], { type: 'text/plain' }),
            'text/html': new Blob([html], { type: 'text/html' }),
          }),
        ]);
  await writing.catch((cause: unknown) => {
    throw new Error(
      'The browser did not allow copying. Allow the clipboard for this site, or copy the text by hand.',
      { cause },
    );
  });
}

/** A message that goes away by itself. */
export function useConfirmation(): [message: string | undefined, confirm: (message: string) => void] {
  const [shown, setShown] = useState<{ message: string }>();
  useEffect(() => {
    const timer = shown && setTimeout(() => setShown(undefined), CONFIRMATION_TIME);
    return () => clearTimeout(timer);
  }, [shown]);
  return [shown?.message, (message) => setShown({ message })];
}
