import { Download, FileCode, X } from 'lucide-react';
import { useCallback, useEffect, useRef, useState } from 'react';
import { LIMITS } from '../../lib/limits.ts';
import { formatCount } from '../../lib/words.ts';
import { DEFAULT_DISCLOSURE } from '../../model/sensitive.ts';
import { toShortFragment } from '../../sharing/short-link.ts';
import type { PageInfo } from '../../worker/page-info.ts';
import { ProgressNotice } from '../app/ProgressNotice.tsx';
import { SharedAttachments } from '../attachments/SharedAttachments.tsx';
import { Button, CopyButton } from '../controls/Button.tsx';
import { Notice } from '../controls/Tone.tsx';
import { useAnswer, useApp, useSelector } from '../state/hooks.ts';
import { getView } from '../state/state.ts';

import { FIRST_CHOICE, isHandy, LinkPart, toMarkdownLink } from './LinkPart.tsx';
import { PrivacyPart } from './PrivacyPart.tsx';
import './share.css';
import { TitleField } from './TitleField.tsx';

const PREPARING = { stage: 'preparing', name: 'what to share' } as const;

/** Uses `href`, because `location.origin` is "null" for a file:// page. */
const getPageAddress = (): string => location.href.replace(/[?#].*/s, '');

interface ShareDialogProps {
  page: PageInfo;
  purpose: 'link' | 'html';
}

export function ShareDialog({ page, purpose }: ShareDialogProps) {
  const {
    askUnlessCancelled: ask,
    closeShare,
    downloadHtml,
    downloadSharedFiles,
    sharedMarkdown,
    isStandalone,
  } = useApp();
  const dialog = useRef<HTMLDialogElement>(null);
  const view = useSelector(getView);
  const differsFromFile = useSelector(
    ({ embedded, checked }) => embedded !== undefined && embedded.checked !== checked,
  );
  // An opt-in lasts only as long as the dialog.
  const [disclosure, setDisclosure] = useState(DEFAULT_DISCLOSURE);
  const question = useCallback(
    () => ask('share', page.ref, { base: getPageAddress(), view, disclosure }),
    [ask, page, view, disclosure],
  );
  // The previous answer stays on screen while a new one loads, but only the current one may be copied.
  const share = useAnswer(question, closeShare);
  const [last, setLast] = useState(share);
  if (share && share !== last) setLast(share);

  const isReady = last !== undefined;
  useEffect(() => {
    if (isReady && !dialog.current?.open) dialog.current?.showModal();
  }, [isReady]);

  const progress = useSelector((state) => state.progress) ?? (share ? undefined : PREPARING);
  const notice = progress && (
    <div className="toasts" aria-live="polite">
      <div>
        <ProgressNotice progress={progress} />
      </div>
    </div>
  );
  if (!last) return notice;
  const link = isStandalone ? `${getPageAddress()}#${toShortFragment(page.route, last.view)}` : last.link;
  const isLinkFirst = purpose === 'link' && (isStandalone || isHandy(link));
  const isDisabled = !share?.hasDocuments;
  const linkPart = purpose === 'link' && link !== undefined && (
    <LinkPart
      share={last}
      link={link}
      isLinkIntoFile={isStandalone}
      isCurrent={share !== undefined}
      isFirstChoice={isLinkFirst}
    />
  );
  const htmlButton = (
    <Button
      {...(!isLinkFirst && FIRST_CHOICE)}
      icon={FileCode}
      disabled={isDisabled}
      onClick={() => void downloadHtml(disclosure)}
    >
      Download HTML
    </Button>
  );
  const whyNoLink = link
    ? 'The link is too long for most chats. '
    : `This is too long for a link, whose limit is ${formatCount(LIMITS.linkLength)} characters. `;
  return (
    <dialog
      ref={dialog}
      className="share card"
      aria-labelledby="share-title"
      closedby="any"
      onClose={closeShare}
    >
      {notice}
      <div className="stack">
        <div className="share-title cluster">
          <h2 id="share-title">{purpose === 'link' ? 'Share' : 'Export as HTML'}</h2>
          <Button icon={X} className="is-plain" label="Close" onClick={() => dialog.current?.close()} />
        </div>
        {isLinkFirst ? (
          linkPart
        ) : (
          <div className="share-part share-html cluster">
            {htmlButton}
            <p className="quiet small">
              {purpose === 'link' && last.hasDocuments && whyNoLink}
              One file holds the viewer too, and opens in any browser with no server.
            </p>
          </div>
        )}
        {purpose === 'link' && differsFromFile && (
          <Notice tone="warn">
            The link opens the file as it was written, without what you have chosen since, such as a reversed
            order. A new HTML file would hold that.
          </Notice>
        )}
        <TitleField />
        <PrivacyPart share={last} disclosure={disclosure} onChange={setDisclosure} />
        <SharedAttachments page={page} share={last} disclosure={disclosure} onChange={setDisclosure} />
        {purpose === 'link' && (
          <section className="share-others stack" aria-labelledby="share-others">
            <h3 id="share-others">Other ways</h3>
            {!isLinkFirst && linkPart}
            <div className="cluster">
              {isLinkFirst && htmlButton}
              <Button
                icon={Download}
                disabled={isDisabled}
                onClick={() => void downloadSharedFiles(disclosure)}
              >
                {last.isSet ? 'Download the sources as a zip' : 'Download the source'}
              </Button>
              {link && (
                <CopyButton text={toMarkdownLink(last.title, link)} disabled={!share}>
                  Copy as Markdown link
                </CopyButton>
              )}
              <CopyButton text={() => sharedMarkdown(disclosure)}>Copy the report as Markdown</CopyButton>
            </div>
          </section>
        )}
      </div>
    </dialog>
  );
}
