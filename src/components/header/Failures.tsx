import { formatCount, plural } from '../../lib/words.ts';
import { describeFailureReason } from '../../model/outcome.ts';
import { toDocument } from '../../model/route.ts';
import type { PageInfo } from '../../worker/page-info.ts';
import { Text } from '../controls/Text.tsx';
import { useApp } from '../state/hooks.ts';
import { useShortList } from '../controls/use-short-list.ts';
import { LinkButton } from '../controls/Button.tsx';

const FIRST_FAILURES = 3;

/** Lists what failed and why. A click on a failure goes to its row. */
export function Failures({ page: { route, summary } }: { page: PageInfo }) {
  const { goTo } = useApp();
  const { failures, failureCount } = summary;
  const { list, listed, showAll } = useShortList(failures, FIRST_FAILURES);
  const goToFailure = ({ documentId, pointer }: (typeof failures)[number]): void =>
    void goTo(documentId ? toDocument(documentId, pointer) : { route, pointer });
  if (failures.length === 0) return null;
  return (
    <section className="header-failures" aria-label="What failed">
      <ul ref={list}>
        {listed.map((failure, index) => (
          <li key={index} data-tone={failure.known && 'warn'}>
            <button type="button" onClick={() => goToFailure(failure)}>
              <b>
                <Text>{failure.name}</Text>
              </b>{' '}
              <span>
                <Text>{describeFailureReason(failure).replace(/\s*\n\s*/g, ' · ')}</Text>
              </span>
            </button>
          </li>
        ))}
      </ul>
      {showAll ? (
        <LinkButton onClick={showAll}>Show {formatCount(failures.length - listed.length)} more</LinkButton>
      ) : (
        failureCount > failures.length && (
          <p className="quiet small">
            {plural(failureCount - failures.length, 'more failure is', 'more failures are')} only in the
            tables.
          </p>
        )
      )}
    </section>
  );
}
