import { type CSSProperties, useState } from 'react';
import stripAnsi from 'strip-ansi';
import { truncateWithCount } from '../../lib/words.ts';
import type { AttachmentInfo } from '../../worker/attachment-queries.ts';
import { CopyButton } from '../controls/Button.tsx';
import { Text } from '../controls/Text.tsx';
import { useApp } from '../state/hooks.ts';
import { type Content, useContent } from './use-content.ts';

const SHOWN_LENGTH = 100_000;

/** An attachment's text, or the reason why it has nothing to show. */
export function PlainContent({ name, content }: { name: string; content: Content | undefined }) {
  const { copyOfAttachment } = useApp();
  if (!content) return <div aria-busy />;
  const { url, text, failure } = content;
  if (url) return <img src={url} alt={name} />;
  if (text === undefined) return <p className="quiet">{failure}</p>;
  return (
    <>
      <pre tabIndex={0}>
        <Text>{truncateWithCount(stripAnsi(text), SHOWN_LENGTH)}</Text>
      </pre>
      <CopyButton className="is-plain is-small" text={() => copyOfAttachment(text)}>
        Copy all of it
      </CopyButton>
    </>
  );
}

/** An image under its caption. It is small until it is pressed. */
function Figure({ caption, name, content }: { caption: string; name: string; content: Content | undefined }) {
  const [isEnlarged, setEnlarged] = useState(false);
  const [size, setSize] = useState('');
  return (
    <figure className={`attachments-figure ${isEnlarged ? 'is-enlarged' : ''}`}>
      <figcaption>
        <Text>{caption}</Text> <span className="quiet">{size}</span>
      </figcaption>
      {content?.url ? (
        <button
          type="button"
          aria-pressed={isEnlarged}
          title="Enlarge"
          onClick={() => setEnlarged(!isEnlarged)}
        >
          <img
            src={content.url}
            alt={name}
            onLoad={({ currentTarget: image }) => setSize(`${image.naturalWidth} × ${image.naturalHeight}`)}
            onError={() => setSize('is damaged')}
          />
        </button>
      ) : (
        <PlainContent name={name} content={content} />
      )}
    </figure>
  );
}

export function Picture({ attachment }: { attachment: AttachmentInfo }) {
  return <Figure caption={attachment.name} name={attachment.name} content={useContent(attachment)} />;
}

/** Lays the expected image over the actual one, at one scale, and shows each on its side of a line. */
function Slider({ name, expected, actual }: Record<'name' | 'expected' | 'actual', string>) {
  const [percent, setPercent] = useState(50);
  const [widths, setWidths] = useState({ expected: 1, actual: 1 });
  const widest = Math.max(widths.expected, widths.actual);
  const renderSide = (side: 'expected' | 'actual', url: string) => (
    <div className={`is-${side}`}>
      <img
        src={url}
        alt=""
        style={{ width: `${(100 * widths[side]) / widest}%` }}
        onLoad={({ currentTarget: { naturalWidth } }) =>
          setWidths((known) => ({ ...known, [side]: naturalWidth }))
        }
      />
    </div>
  );
  return (
    <figure
      className="attachments-figure attachments-slider"
      style={{ '--at': `${percent}%`, '--width': `${widest}px` } as CSSProperties}
    >
      <figcaption aria-hidden>
        <span>← Expected</span>
        <span>Actual →</span>
      </figcaption>
      <div>
        {renderSide('actual', actual)}
        {renderSide('expected', expected)}
        <input
          type="range"
          aria-label={`Slide between the expected and the actual ${name}`}
          aria-valuetext={`${percent}% expected`}
          value={percent}
          onChange={({ target }) => setPercent(target.valueAsNumber)}
        />
      </div>
    </figure>
  );
}

type Sides = Record<'expected' | 'actual' | 'diff', AttachmentInfo | undefined>;

/** The images of one visual comparison, side by side. */
export function Comparison({ name, ...sides }: Sides & { name: string }) {
  const [expected, actual, diff] = [
    useContent(sides.expected),
    useContent(sides.actual),
    useContent(sides.diff),
  ];
  return (
    <div className="attachments attachments-comparison" role="group" aria-label={name}>
      {sides.expected && <Figure caption="Expected" name={sides.expected.name} content={expected} />}
      {sides.actual && <Figure caption="Actual" name={sides.actual.name} content={actual} />}
      {sides.diff && <Figure caption="Diff" name={sides.diff.name} content={diff} />}
      {expected?.url && actual?.url && <Slider name={name} expected={expected.url} actual={actual.url} />}
    </div>
  );
}
