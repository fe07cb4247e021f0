import { Download, FolderOpen } from 'lucide-react';
import { type ReactNode, use, useCallback, useMemo, useState } from 'react';
import { groupBy } from '../../lib/lists.ts';
import { formatList, quote } from '../../lib/words.ts';
import type { Attachment } from '../../model/failure.ts';
import type { AttachmentInfo } from '../../worker/attachment-queries.ts';
import { pickFolder } from '../app/given-files.ts';
import { Button, CopyButton } from '../controls/Button.tsx';
import { Text } from '../controls/Text.tsx';
import { Notice } from '../controls/Tone.tsx';
import { toPaths } from '../state/attaching.ts';
import { useApp, useQuery, useSelector } from '../state/hooks.ts';
import './attachments.css';
import { Comparison, Picture, PlainContent } from './Images.tsx';
import { type ReadAttachment, ReadContext, useContent } from './use-content.ts';

function OpenText({ attachment }: { attachment: AttachmentInfo }) {
  return <PlainContent name={attachment.name} content={useContent(attachment)} />;
}

function TextAttachment({ attachment }: { attachment: AttachmentInfo }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="attachments-text" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <Text>{attachment.name}</Text>
      </summary>
      {isOpen && <OpenText attachment={attachment} />}
    </details>
  );
}

/** Every test has a `trace.zip`, so the name starts with the folder. It is safe in a shell, and opens nothing that runs. */
function toSavedName({ name, path, contentType = '' }: AttachmentInfo): string {
  const stem = (path?.split(/[/\\]/).slice(-2).join('-') ?? name)
    .replace(/[^\w.-]+/g, '-')
    .replace(/^[.-]+/, '');
  const extension = /[./](zip|webm|mp4|pdf|har)$/i.exec(path ?? contentType)?.[1] ?? 'bin';
  return `${stem.replace(/\.\w+$/, '') || 'attachment'}.${extension}`;
}

function FileAttachment({ attachment }: { attachment: AttachmentInfo }) {
  const { saveFile, showFailure } = useApp();
  const read = use(ReadContext);
  const name = toSavedName(attachment);
  const command = `npx playwright show-trace ${name}`;
  const save = () => read(attachment).then(({ content }) => saveFile(name, content), showFailure);
  return (
    <div className="attachments-file cluster">
      <Button icon={Download} onClick={() => void save()}>
        <span>
          Save <Text>{attachment.name}</Text>
        </span>
      </Button>
      {attachment.type === 'trace' && (
        <>
          <code>{command}</code>
          <CopyButton className="is-plain" label="Copy the command that opens the trace" text={command} />
        </>
      )}
    </div>
  );
}

function describeMissing({ missing, folder }: AttachmentInfo, names: string): string {
  if (missing === 'left out')
    return `The sender left out ${names}. A link holds no attachments, and an HTML file only some.`;
  if (missing === 'not read')
    return `Not read, since it is hidden or of a type that tests do not attach: ${names}.`;
  const what = folder === undefined ? 'the folder that has them' : `the folder ${quote(folder)}`;
  return missing === 'unclear'
    ? `The files that fit ${names} could be another test’s or another run’s. Add ${what} of this run.`
    : `Add ${what} to see ${names}.`;
}

function MissingAttachments({
  attachments,
}: {
  attachments: readonly [AttachmentInfo, ...AttachmentInfo[]];
}) {
  const { addAttachments, isStandalone } = useApp();
  const [first] = attachments;
  const canAdd = !isStandalone && (first.missing === 'not given' || first.missing === 'unclear');
  const button = (
    <Button icon={FolderOpen} onClick={() => pickFolder(addAttachments)}>
      Add folder
    </Button>
  );
  return (
    <Notice tone="neutral" action={canAdd && button}>
      {describeMissing(first, formatList([...new Set(attachments.map(({ name }) => name))]))}
    </Notice>
  );
}

const SIDE = /-(expected|actual|diff)(?=\.\w+$)/;

interface AttachmentsProps {
  attachments: readonly Attachment[];
  /** The attempt's error. A visual comparison stands above it, since its images say more, and all else below. */
  children: ReactNode;
}

/** Shows the attachments of one attempt around its error. */
export function Attachments({ attachments, children }: AttachmentsProps) {
  const { ask, fetchStoredFile } = useApp();
  const id = useSelector(({ page }) => page?.document?.id);
  const files = useSelector((state) => state.attachmentFiles);
  const paths = useMemo(() => toPaths(files), [files]);
  // A row that is fetched again brings an equal list, which must not load the images again.
  const json = JSON.stringify(attachments);
  const stated = useMemo(() => JSON.parse(json) as typeof attachments, [json]);
  const found = useQuery('attachments', id, stated, paths);
  const read: ReadAttachment = useCallback(
    async (attachment) =>
      ask('attachmentContent', id, attachment, await fetchStoredFile(files[attachment.file ?? -1])),
    [ask, fetchStoredFile, files, id],
  );

  const present = groupBy(found ?? [], ({ type, missing }) => missing ?? type);
  const images = groupBy(present.get('image') ?? [], ({ name }) => SIDE.test(name));
  const comparisons = groupBy(images.get(true) ?? [], ({ name }) => name.replace(SIDE, ''));
  const missing = groupBy(
    found?.filter((attachment) => attachment.missing) ?? [],
    ({ missing: why, folder }) => (why === 'left out' ? why : `${why} ${folder}`),
  );
  return (
    <ReadContext value={read}>
      {[...comparisons].map(([name, group]) => {
        const [expected, actual, diff] = ['expected', 'actual', 'diff'].map((side) =>
          group.find((image) => SIDE.exec(image.name)?.[1] === side),
        );
        return <Comparison key={name} name={name} expected={expected} actual={actual} diff={diff} />;
      })}
      {children}
      <div className="attachments stack" role="group" aria-label="Attachments" aria-busy={!found}>
        {images.get(false)?.map((attachment, index) => (
          <Picture key={index} attachment={attachment} />
        ))}
        {present.get('text')?.map((attachment, index) => (
          <TextAttachment key={index} attachment={attachment} />
        ))}
        {[...(present.get('trace') ?? []), ...(present.get('other') ?? [])].map((attachment, index) => (
          <FileAttachment key={index} attachment={attachment} />
        ))}
        {[...missing].map(([key, group]) => (
          <MissingAttachments key={key} attachments={group} />
        ))}
      </div>
    </ReadContext>
  );
}
