import { Download, FileCode, X } from 'lucide-react';
import { useCallback, useEffect, useRef, useState } from 'react';
import { DEFAULT_DISCLOSURE } from '../../model/sensitive.ts';
import { toShortFragment } from '../../sharing/short-link.ts';
import type { PageInfo } from '../../worker/page-info.ts';
import { ProgressNotice } from '../app/ProgressNotice.tsx';
import { Button, CopyButton } from '../controls/Button.tsx';
import { Notice } from '../controls/Tone.tsx';
import { useAnswer, useApp, useSelector } from '../state/hooks.ts';
import { getView } from '../state/state.ts';

import { fitsEveryChat, isLocalhost, LinkPart } from './LinkPart.tsx';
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
    saveFile,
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
        {purpose === 'link' && (
          <LinkPart share={{ ...last, link }} isLinkIntoFile={isStandalone} isCurrent={share !== undefined} />
        )}
        <TitleField />
        {purpose === 'link' && differsFromFile && (
          <Notice tone="warn">
            The link opens the file as it was written, without what you have chosen since, such as a reversed
            order. A new HTML file would hold that.
          </Notice>
        )}
        {(purpose === 'html' ||
          differsFromFile ||
          !fitsEveryChat(link) ||
          (isLocalhost() && !isStandalone)) && (
          <div className="share-part share-html cluster">
            <Button
              icon={FileCode}
              className={purpose === 'html' || !link ? 'is-primary' : ''}
              disabled={!share?.files.length}
              onClick={() => void downloadHtml(disclosure)}
            >
              Download HTML
            </Button>
            <p className="quiet small">
              One file with the viewer inside. It opens in any browser, with no server.
            </p>
          </div>
        )}
        <PrivacyPart share={last} disclosure={disclosure} onChange={setDisclosure} />
        <div className="share-part cluster" hidden={purpose === 'html'}>
          <Button
            icon={Download}
            disabled={!share?.files.length}
            onClick={() => share?.files.forEach(({ name, content }) => saveFile(name, content))}
          >
            Download{' '}
            {last.fields.some(({ privacy }) => !disclosure[privacy]) ? 'without those fields' : 'as a file'}
          </Button>
          <CopyButton text={() => sharedMarkdown(disclosure)}>Copy the report as Markdown</CopyButton>
        </div>
      </div>
    </dialog>
  );
}
