import { visible } from './visible.ts';

/** A document's text as HTML. The result is ASCII, which survives a shell that re-encodes what it redirects. */
export function escapeHtml(text: string): string {
  return visible(text)
    .toWellFormed()
    .replace(/[&<>"'{]|[^\n -~]/gu, (character) => `&#${character.codePointAt(0)};`);
}
