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

/** A longer link is an awkward thing to send, so the HTML file becomes the first choice. */
const HANDY_LENGTH = 4000;

export const isHandy = (link: string | undefined): boolean =>
  link !== undefined && link.length <= HANDY_LENGTH;

const isLocalhost = (): boolean =>
  /^(localhost|.*\.localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);

export const toMarkdownLink = (title: string, link: string): string =>
  `[${escapeMarkdown(title)}](${link.replaceAll('(', '%28').replaceAll(')', '%29')})`;

/** Marks the dialog's first choice, which takes the focus when the dialog opens. React's own autoFocus fires too early. */
export const FIRST_CHOICE = {
  className: 'is-primary',
  ref: (button: HTMLElement | null): void => button?.setAttribute('autofocus', ''),
};

interface LinkPartProps {
  share: Share;
  link: string;
  /** True if the link points into this HTML file, instead of carrying the documents. */
  isLinkIntoFile: boolean;
  /** False while the link for a changed choice is being made. */
  isCurrent: boolean;
  isFirstChoice: boolean;
}

/** The part of the Share dialog with the link, its copy button and its length. */
export function LinkPart({ share, link, isLinkIntoFile, isCurrent, isFirstChoice }: LinkPartProps) {
  const { view, isSet, fields, droppedSearches } = share;
  const opensAt = view.problem
    ? 'the chosen problem'
    : view.row
      ? 'the chosen row'
      : view.section && 'the section that you were at';
  return (
    <div className="share-part stack">
      <div className="share-link">
        <input
          type="text"
          className="mono"
          aria-label="Permalink"
          readOnly
          value={isCurrent ? link : ''}
          onFocus={({ target }) => target.select()}
        />
        <CopyButton {...(isFirstChoice && FIRST_CHOICE)} text={link} disabled={!isCurrent}>
          Copy link
        </CopyButton>
      </div>
      <p className="cluster small" hidden={isLinkIntoFile}>
        {formatCount(link.length)} characters
        {LENGTH_LIMITS.map(({ name, length }) => (
          <Badge
            key={name}
            tone={link.length <= length ? 'good' : 'neutral'}
            word={`${link.length <= length ? 'fits' : 'too long for'} ${name}`}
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
          ' It points to localhost, so its recipient must paste it into their own Tallyglass. The HTML file needs no app.'}
      </p>
    </div>
  );
}
