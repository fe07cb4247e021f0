import { useCallback, useState } from 'react';
import { describeRecorded, RECORD_TITLE } from '../../model/record.ts';
import { FULL_DISCLOSURE } from '../../model/sensitive.ts';
import type { PageInfo } from '../../worker/page-info.ts';
import { Text } from '../controls/Text.tsx';
import { useAnswer, useApp } from '../state/hooks.ts';

const FIRST_DOCUMENTS = 30;

/** Under an HTML file's page: the version that wrote it, and the hashes of the documents that it holds. */
export function FileRecord({ page: { route } }: { page: PageInfo }) {
  const { ask } = useApp();
  const record = useAnswer(useCallback(() => ask('record', route, FULL_DISCLOSURE), [ask, route]));
  const [listsAll, setListsAll] = useState(false);
  const documents = record?.documents.slice(0, listsAll ? undefined : FIRST_DOCUMENTS) ?? [];
  return (
    record && (
      <footer className="report-record quiet small">
        <h2>{RECORD_TITLE}</h2>
        <p>{record.intro}</p>
        <ul>
          {documents.map((document, index) => (
            <li key={index}>
              <Text>{document.name}</Text> <code>{describeRecorded(document)}</code>
            </li>
          ))}
        </ul>
        {documents.length < record.documents.length && (
          <button type="button" className="button-link" onClick={() => setListsAll(true)}>
            List them all
          </button>
        )}
      </footer>
    )
  );
}
