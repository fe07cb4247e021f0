import { capitalise, formatCount, formatList, plural } from '../../lib/words.ts';
import type { Disclosure, Privacy } from '../../model/sensitive.ts';
import type { Share } from '../../worker/share.ts';
import { CheckRow } from '../controls/Menu.tsx';
import { Text } from '../controls/Text.tsx';
import { Notice } from '../controls/Tone.tsx';

interface PrivacyPartProps {
  share: Share;
  disclosure: Disclosure;
  onChange: (disclosure: Disclosure) => void;
}

/** The part of the Share dialog that lists private and verbatim fields, and lets the sender include or remove them. */
export function PrivacyPart({
  share: { fields, unlistedTexts, isSet, unreadable, warnings },
  disclosure,
  onChange,
}: PrivacyPartProps) {
  const isUnreadable = unreadable.length > 0;
  const renderFields = (privacy: Privacy) => {
    const found = fields.filter((field) => field.privacy === privacy);
    const items = found.map(({ label, count, texts }) => (
      <li key={label}>
        {capitalise(label)}
        {count > 1 && ` (${formatCount(count)})`}
        {disclosure.verbatim && texts.length > 0 && (
          <ul className="share-texts" tabIndex={0} aria-label={capitalise(label)}>
            {texts.map((text) => (
              <li key={text}>
                <code>
                  <Text>{text}</Text>
                </code>
              </li>
            ))}
          </ul>
        )}
      </li>
    ));
    return found.length > 0 && <ul className="share-fields">{items}</ul>;
  };
  const [privateFields, verbatimFields] = [renderFields('private'), renderFields('verbatim')];
  const optIn = (label: string) => (
    <CheckRow checked={disclosure.private} onChange={(isOn) => onChange({ ...disclosure, private: isOn })}>
      {label}
    </CheckRow>
  );

  if (isUnreadable && !isSet) {
    return (
      <div className="share-part stack">
        <Notice tone="warn">
          This text is not JSON, so private fields in it cannot be found or removed. Read it before you send
          it.
        </Notice>
        {optIn('Include the text as it is')}
      </div>
    );
  }
  if (!privateFields && !verbatimFields && !isUnreadable && warnings.length === 0)
    return <p className="share-part quiet small">No private fields were found.</p>;
  return (
    <>
      {isUnreadable && (
        <div className="share-part stack">
          <Notice tone="warn">
            <Text>{`Private fields cannot be found in unreadable text: ${formatList(unreadable)}.`}</Text>{' '}
            {disclosure.private
              ? 'Read it before you send it.'
              : 'The recipient gets only the names of those documents.'}
          </Notice>
          {!privateFields && optIn('Include the text as it is')}
        </div>
      )}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      {privateFields && (
        <div className="share-part stack">
          <h3>{disclosure.private ? 'Private, and included' : 'Private, and removed'}</h3>
          {privateFields}
          {optIn(isUnreadable ? 'Include private fields and unreadable text' : 'Include private fields')}
        </div>
      )}
      {verbatimFields && (
        <div className="share-part stack">
          <h3>
            {disclosure.verbatim ? 'Verbatim text that stays, so read it first' : 'Verbatim text, removed'}
          </h3>
          {verbatimFields}
          {disclosure.verbatim && unlistedTexts > 0 && (
            <Notice tone="warn">
              {plural(unlistedTexts, 'more text is', 'more texts are')} too much to show here. Read the
              source, or remove them all.
            </Notice>
          )}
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
