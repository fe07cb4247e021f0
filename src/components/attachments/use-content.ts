import { createContext, use, useCallback } from 'react';
import { getErrorMessage } from '../../lib/words.ts';
import type { AttachmentInfo } from '../../worker/attachment-queries.ts';
import { useAnswer } from '../state/hooks.ts';

export type ReadAttachment = (attachment: AttachmentInfo) => Promise<{ content: Blob; text?: string }>;

export const ReadContext = createContext<ReadAttachment>(() =>
  Promise.reject(new Error('It has no report.')),
);

export interface Content {
  /** Set if the bytes are an image. */
  url?: string;
  text?: string;
  /** Why there is nothing to show. */
  failure?: string;
}

/** A data URL is freed with its element, and an HTML file's security policy allows no other kind. */
const toDataUrl = (image: Blob): Promise<string> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener('load', () => resolve(reader.result as string));
    reader.addEventListener('error', () => reject(reader.error));
    reader.readAsDataURL(image);
  });

async function toContent({ content, text }: Awaited<ReturnType<ReadAttachment>>): Promise<Content> {
  if (content.type.startsWith('image/')) return { url: await toDataUrl(content) };
  return text === undefined ? { failure: 'It is neither an image nor text in UTF-8.' } : { text };
}

/** Reads an attachment, and keeps it for as long as the component is shown. Undefined while it loads. */
export function useContent(attachment: AttachmentInfo | undefined): Content | undefined {
  const read = use(ReadContext);
  return useAnswer(
    useCallback(async (): Promise<Content> => {
      if (!attachment) return {};
      return read(attachment)
        .then(toContent)
        .catch((error: unknown) => ({ failure: getErrorMessage(error) }));
    }, [read, attachment]),
  );
}
