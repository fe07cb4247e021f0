import { useMemo, useState } from 'react';
import { formatCount, plural } from '../../lib/words.ts';
import { tableView } from '../../model/view.ts';
import type { SearchResult } from '../../views/search.ts';
import type { PageInfo } from '../../worker/page-info.ts';
import { SearchContext, SearchedText, searchPattern, Text } from '../controls/Text.tsx';
import { useApp, useSelector, useThrottledQuery } from '../state/hooks.ts';
import { getView } from '../state/state.ts';
import { LinkButton } from '../controls/Button.tsx';
import { SearchBox } from '../table/toolbar/SearchBox.tsx';
import './document-search.css';

const DOCUMENTS_AT_A_TIME = 10;
/** The search is kept in the page's view under this id, so that Back returns to its hits. */
const SECTION = 'search';

function Hits({ documents }: Pick<SearchResult, 'documents'>) {
  const { goTo } = useApp();
  return (
    <ul className="document-search-hits card">
      {documents.map(({ id, name, hits, hitCount }) => (
        <li key={id}>
          <h3>
            <Text>{name}</Text>
          </h3>
          <ul>
            {hits.map(({ section, label, text, destination }, index) => (
              <li key={index}>
                <button type="button" onClick={() => void goTo(destination)}>
                  <span className="quiet">
                    <Text>{section}</Text>
                  </span>{' '}
                  <b>
                    <SearchedText>{label}</SearchedText>
                  </b>{' '}
                  <SearchedText>{text}</SearchedText>
                </button>
              </li>
            ))}
            {hitCount > hits.length && (
              <li className="quiet small">and {formatCount(hitCount - hits.length)} more in this document</li>
            )}
          </ul>
        </li>
      ))}
    </ul>
  );
}

/** One search inside every open document. */
export function DocumentSearch({ page }: { page: PageInfo }) {
  const search = useSelector((state) => tableView(getView(state), SECTION).search?.trim() ?? '');
  const [maxDocuments, setMaxDocuments] = useState(DOCUMENTS_AT_A_TIME);
  const { last, isCurrent } = useThrottledQuery(
    page,
    'searchAll',
    search ? [search, maxDocuments] : undefined,
  );
  const found = search ? last : undefined;
  const pattern = useMemo(() => searchPattern(found?.args[0]), [found]);
  const { documents = [], documentCount = 0, hitCount = 0 } = found?.result ?? {};
  return (
    <section
      className="document-search stack"
      data-section={SECTION}
      aria-label="Search inside the documents"
      aria-busy={search !== '' && !isCurrent}
    >
      <div className="cluster">
        <SearchBox id={SECTION} title="all documents" hint="Search all documents and their names" />
        <output className="quiet small">
          {found &&
            (hitCount > 0
              ? `${plural(hitCount, 'hit')} in ${plural(documentCount, 'document')}`
              : 'No document has that.')}
        </output>
      </div>
      {documents.length > 0 && (
        <SearchContext value={pattern}>
          <Hits documents={documents} />
        </SearchContext>
      )}
      {documentCount > documents.length && (
        <LinkButton onClick={() => setMaxDocuments(maxDocuments + 5 * DOCUMENTS_AT_A_TIME)}>
          Show more documents
        </LinkButton>
      )}
    </section>
  );
}
