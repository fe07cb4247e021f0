import { LIMITS } from '../../lib/limits.ts';
import { escapeMarkdown } from '../../lib/markdown.ts';
import { escapeLine } from '../../lib/visible.ts';
import { formatCount, formatList } from '../../lib/words.ts';
import type { Share } from '../../worker/share.ts';
import { CopyButton } from '../controls/Button.tsx';
import { Badge, Notice } from '../controls/Tone.tsx';

const LENGTH_LIMITS = [
  { name: 'Discord', length: 2000 },
  { name: 'Slack', length: 4000 },
  { name: 'a GitHub comment', length: 65_536 },
];

export const fitsEveryChat = (link: string | undefined): boolean =>
  link !== undefined && LENGTH_LIMITS.every(({ length }) => link.length <= length);

export const isLocalhost = (): boolean =>
  /^(localhost|.*\.localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);

/** Marks the button that takes the focus when the dialog opens. React's own autoFocus fires too early. */
const focusOnOpen = (button: HTMLElement | null): void => button?.setAttribute('autofocus', '');

/** The part of the Share dialog with the link, its copy buttons and its length. */
export function LinkPart({
  share: { link, files, title, view, isSet, fields, droppedSearches },
  isLinkIntoFile,
  isCurrent,
}: {
  share: Share;
  /** Whether the link points into this HTML file, instead of carrying the documents. */
  isLinkIntoFile: boolean;
  isCurrent: boolean;
}) {
  if (files.length === 0 && !isLinkIntoFile) return null;
  if (!link) {
    return (
      <Notice tone="warn">
        This is too long for a link, whose limit is {formatCount(LIMITS.linkLength)} characters. Send a file
        instead.
      </Notice>
    );
  }
  const opensAt = view.problem
    ? 'the chosen problem'
    : view.row
      ? 'the chosen row'
      : view.section && 'the section that you were at';
  const markdown = `[${escapeMarkdown(title)}](${link.replaceAll('(', '%28').replaceAll(')', '%29')})`;
  return (
    <div className="share-part stack">
      <input
        type="text"
        className="mono"
        aria-label="Permalink"
        readOnly
        value={isCurrent ? link : ''}
        onFocus={({ target }) => target.select()}
      />
      <div className="cluster">
        <CopyButton ref={focusOnOpen} className="is-primary" text={link} disabled={!isCurrent}>
          Copy link
        </CopyButton>
        <CopyButton text={markdown} disabled={!isCurrent}>
          Copy as Markdown link
        </CopyButton>
      </div>
      <p className="cluster small" hidden={isLinkIntoFile}>
        {formatCount(link.length)} characters
        {LENGTH_LIMITS.map(({ name, length }) => (
          <Badge
            key={name}
            tone={link.length <= length ? 'good' : 'bad'}
            word={`${link.length <= length ? 'fits' : 'too long for'} ${name} (${formatCount(length)})`}
          />
        ))}
      </p>
      {isLinkIntoFile && fields.some(({ privacy }) => privacy === 'private') && (
        <Notice tone="warn">
          This file holds private fields, and the link shows them. The choices below are only for downloads
          and copies.
        </Notice>
      )}
      {droppedSearches.length > 0 && (
        <Notice tone="warn">
          The search in {escapeLine(formatList(droppedSearches))} is left out of the link, since it may be for
          a private value.
        </Notice>
      )}
      <p className="quiet small">
        {isLinkIntoFile
          ? 'The link leads into this file, so it works for whoever can reach the file at this address.'
          : `The link holds ${isSet ? 'the documents themselves' : 'the document itself'}, which no server sees.`}
        {opensAt && ` It opens at ${opensAt}.`}
        {isLocalhost() &&
          !isLinkIntoFile &&
          ' This copy runs on localhost, so the recipient needs the app too, or can paste the link into any copy of it.'}
      </p>
    </div>
  );
}
