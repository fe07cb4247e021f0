import type { Disclosure, Privacy } from '../../privacy/matcher.ts';
import { capitalise, formatCount } from '../../lib/words.ts';
import type { Share } from '../../worker/share.ts';
import { CheckRow } from '../controls/Menu.tsx';
import { Text } from '../controls/Text.tsx';
import { Notice } from '../controls/Tone.tsx';

interface PrivacyPartProps {
  share: Share;
  disclosure: Disclosure;
  onChange: (disclosure: Disclosure) => void;
}

export function PrivacyPart({
  share: { fields, isUnreadable, losesSignature },
  disclosure,
  onChange,
}: PrivacyPartProps) {
  const listOf = (privacy: Privacy) => {
    const own = fields.filter((field) => field.privacy === privacy);
    const items = own.map(({ label, count, samples }) => (
      <li key={label}>
        {capitalise(label)}
        {count > 1 && ` (${formatCount(count)})`}
        {disclosure.verbatim &&
          samples.map((sample) => (
            <code key={sample} className="sample">
              <Text>{sample}</Text>
            </code>
          ))}
      </li>
    ));
    return own.length > 0 && <ul className="field-list">{items}</ul>;
  };
  const [privateFields, verbatimFields] = [listOf('private'), listOf('verbatim')];
  const optIn = (label: string) => (
    <CheckRow checked={disclosure.private} onChange={(isOn) => onChange({ ...disclosure, private: isOn })}>
      {label}
    </CheckRow>
  );

  if (isUnreadable) {
    return (
      <div className="part stack">
        <Notice tone="warn">
          This text is not JSON, so private fields in it cannot be found or removed. Read it before you send
          it.
        </Notice>
        {optIn('Include the text as it is')}
      </div>
    );
  }
  if (!privateFields && !verbatimFields)
    return <p className="part quiet small">No private fields were found.</p>;
  return (
    <>
      {privateFields && (
        <div className="part stack">
          <h3>{disclosure.private ? 'Private, and included' : 'Private, and removed'}</h3>
          {privateFields}
          {losesSignature && (
            <Notice tone="warn">
              The signature covers these fields, so without them this is shared as a plain review.
            </Notice>
          )}
          {optIn('Include private fields')}
        </div>
      )}
      {verbatimFields && (
        <div className="part stack">
          <h3>
            {disclosure.verbatim ? 'Verbatim text that stays, so read it first' : 'Verbatim text, removed'}
          </h3>
          {verbatimFields}
          <CheckRow
            checked={!disclosure.verbatim}
            onChange={(isOn) => onChange({ ...disclosure, verbatim: !isOn })}
          >
            Remove verbatim text
          </CheckRow>
        </div>
      )}
    </>
  );
}
