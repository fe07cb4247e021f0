const BARE_LINK = /^<?(?:[a-z][a-z\d+.-]*:[^\s#]*|[\w.:/-]*)#((?:[^\s#]*&)?doc=[^>"{}]*)>?$/i;
const MARKDOWN_LINK = /^\[.*\]\(([^\s)]+)\)?$/;

/** The fragment of a permalink made on any address, if the text is one: bare, wrapped by a mail, or in Markdown. */
export function findLinkFragment(text: string): string | undefined {
  const trimmed = text.trim();
  if (!trimmed.slice(0, 2000).includes('#')) return undefined;
  return BARE_LINK.exec(MARKDOWN_LINK.exec(trimmed)?.[1] ?? trimmed)?.[1]?.replace(/\s/g, '');
}
