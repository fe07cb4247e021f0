import { useState } from 'react';
import { describeRecorded, RECORD_TITLE } from '../../model/record.ts';
import { FULL_DISCLOSURE } from '../../model/sensitive.ts';
import type { PageInfo } from '../../worker/page-info.ts';
import { Text } from '../controls/Text.tsx';
import { useQuery } from '../state/hooks.ts';
import { LinkButton } from '../controls/Button.tsx';

const FIRST_DOCUMENTS = 30;

/** Under an HTML file's page: the version that wrote it, and the hashes of the documents that it holds. */
export function FileRecord({ page: { route } }: { page: PageInfo }) {
  const record = useQuery('record', route, FULL_DISCLOSURE);
  const [listsAll, setListsAll] = useState(false);
  if (!record) return null;
  const documents = record.documents.slice(0, listsAll ? undefined : FIRST_DOCUMENTS);
  return (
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
        <LinkButton onClick={() => setListsAll(true)}>List them all</LinkButton>
      )}
    </footer>
  );
}
