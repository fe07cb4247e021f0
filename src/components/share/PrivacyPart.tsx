import type { ReactNode } from 'react';
import { capitalise, formatCount, formatList, plural } from '../../lib/words.ts';
import type { Disclosure } from '../../model/sensitive.ts';
import type { FoundField } from '../../sharing/shareable.ts';
import type { Share } from '../../worker/share.ts';
import { CheckRow } from '../controls/Menu.tsx';
import { Text } from '../controls/Text.tsx';
import { Notice } from '../controls/Tone.tsx';

const MAX_KEYS = 6;

function FieldItem({
  field: { label, count, keys, texts },
  showsTexts,
}: {
  field: FoundField;
  showsTexts: boolean;
}) {
  const more = keys.length > MAX_KEYS ? ` and ${formatCount(keys.length - MAX_KEYS)} more` : '';
  return (
    <li>
      {capitalise(label)}
      {count > 1 && ` (${formatCount(count)})`}
      {keys.length > 0 && (
        <p className="quiet">
          Under{' '}
          <code>
            <Text>{keys.slice(0, MAX_KEYS).join(', ')}</Text>
          </code>
          {more}
        </p>
      )}
      {showsTexts && texts.length > 0 && (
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
  );
}

/** One row of the summary, such as "Left out", or nothing if it has no fields. */
function renderRow(term: string, fields: readonly FoundField[], showsTexts = false): ReactNode {
  return (
    fields.length > 0 && (
      <>
        <dt>{term}</dt>
        <dd>
          <ul>
            {fields.map((field) => (
              <FieldItem key={field.label} field={field} showsTexts={showsTexts} />
            ))}
          </ul>
        </dd>
      </>
    )
  );
}

function describeUnreadable({ unreadable, isSet }: Share, isIncluded: boolean): string {
  if (!isSet)
    return 'This text is not JSON, so private fields in it cannot be found or removed. Read it before you send it.';
  const advice = isIncluded
    ? 'Read it before you send it.'
    : 'The recipient gets only the names of those documents.';
  return `Private fields cannot be found in unreadable text: ${formatList(unreadable)}. ${advice}`;
}

interface PrivacyPartProps {
  share: Share;
  disclosure: Disclosure;
  onChange: (disclosure: Disclosure) => void;
}

/** Says what every way of sharing leaves out, masks and keeps as written, and lets the sender change that. */
export function PrivacyPart({ share, disclosure, onChange }: PrivacyPartProps) {
  const { fields, unlistedTexts, unreadable, warnings } = share;
  const isUnreadable = unreadable.length > 0;
  if (fields.length === 0 && !isUnreadable && warnings.length === 0)
    return <p className="share-privacy quiet small">No private fields or credentials were found.</p>;

  const privateFields = fields.filter(({ privacy }) => privacy === 'private');
  const verbatimFields = fields.filter(({ privacy }) => privacy === 'verbatim');
  const withheld = fields.filter(({ privacy }) => !disclosure[privacy]);
  const privateNoun = isUnreadable ? 'private fields and unreadable text' : 'private fields';
  return (
    <section className="share-privacy stack" aria-label="What is shared">
      {[...(isUnreadable ? [describeUnreadable(share, disclosure.private)] : []), ...warnings].map(
        (warning) => (
          <Notice key={warning} tone="warn">
            <Text>{warning}</Text>
          </Notice>
        ),
      )}
      {fields.length > 0 && (
        <dl className="share-summary">
          {renderRow(
            'Left out',
            withheld.filter(({ isMasked }) => !isMasked),
          )}
          {renderRow(
            'Masked',
            withheld.filter(({ isMasked }) => isMasked),
          )}
          {disclosure.private && renderRow('Included', privateFields)}
          {disclosure.verbatim && renderRow('Shared verbatim, so check it for secrets', verbatimFields, true)}
        </dl>
      )}
      {disclosure.verbatim && unlistedTexts > 0 && (
        <Notice tone="warn">
          {plural(unlistedTexts, 'more text is', 'more texts are')} too much to show here. Read the source, or
          remove them all.
        </Notice>
      )}
      <div className="share-choices cluster">
        {(privateFields.length > 0 || isUnreadable) && (
          <CheckRow
            checked={disclosure.private}
            onChange={(isOn) => onChange({ ...disclosure, private: isOn })}
          >
            Include {privateFields.length > 0 ? privateNoun : 'the text as it is'}
          </CheckRow>
        )}
        {verbatimFields.length > 0 && (
          <CheckRow
            checked={!disclosure.verbatim}
            onChange={(isOn) => onChange({ ...disclosure, verbatim: !isOn })}
          >
            Remove verbatim text
          </CheckRow>
        )}
      </div>
    </section>
  );
}
