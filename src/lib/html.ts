import { escapeInvisible } from './visible.ts';

/** Escapes a text for HTML. The result is ASCII, so it survives a shell that re-encodes redirected output. */
export function escapeHtml(text: string): string {
  return escapeInvisible(text)
    .toWellFormed()
    .replace(/[&<>"'{]|[^\n -~]/gu, (character) => `&#${character.codePointAt(0)};`);
}
