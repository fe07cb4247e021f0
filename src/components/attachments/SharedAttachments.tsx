import { useMemo } from 'react';
import type { Disclosure } from '../../model/sensitive.ts';
import type { PageInfo } from '../../worker/page-info.ts';
import type { Share } from '../../worker/share.ts';
import { CheckRow } from '../controls/Menu.tsx';
import { Text } from '../controls/Text.tsx';
import { toPaths } from '../state/attaching.ts';
import { useSelector, useThrottledQuery } from '../state/hooks.ts';

interface SharedAttachmentsProps {
  page: PageInfo;
  disclosure: Disclosure;
  share: Share;
  onChange: (disclosure: Disclosure) => void;
}

/** Tells the sender what an HTML file does with the attachments of the page's tests. */
export function SharedAttachments({ page, share, disclosure, onChange }: SharedAttachmentsProps) {
  const files = useSelector((state) => state.attachmentFiles);
  const paths = useMemo(() => toPaths(files), [files]);
  const { last } = useThrottledQuery(page, 'attachmentsToShare', [page.route, disclosure, paths]);
  const { remarks = [], needsOptIn } = last?.result ?? {};
  const dialogHasOptIn = share.fields.some(({ privacy }) => privacy === 'private');
  return (
    remarks.length > 0 && (
      <section className="share-privacy stack" aria-labelledby="share-attachments">
        <h3 id="share-attachments">Attachments go into the HTML file, and never into a link</h3>
        {remarks.map((remark) => (
          <p key={remark} className="small">
            <Text>{remark}</Text>
          </p>
        ))}
        {needsOptIn && !dialogHasOptIn && (
          <CheckRow
            checked={disclosure.private}
            onChange={(isOn) => onChange({ ...disclosure, private: isOn })}
          >
            Include private fields
          </CheckRow>
        )}
      </section>
    )
  );
}
