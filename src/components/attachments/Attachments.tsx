import { lazy, Suspense } from 'react';
import type { Attachment } from '../../model/failure.ts';

export interface AttachmentsProps {
  /** Those of one attempt. */
  attachments: readonly Attachment[];
}

const AttachmentList = lazy(() => import('./AttachmentList.tsx'));

export function Attachments(props: AttachmentsProps) {
  return (
    props.attachments.length > 0 && (
      <Suspense>
        <AttachmentList {...props} />
      </Suspense>
    )
  );
}
