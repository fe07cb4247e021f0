import { groupBy, sum } from '../../lib/lists.ts';
import { formatCount, plural } from '../../lib/words.ts';
import { type CauseCount, findCause, listSharedCauses } from '../../model/cause.ts';
import { describeFailureReason, type Failure, nameFailure } from '../../model/outcome.ts';
import { type Route, toDocument } from '../../model/route.ts';
import type { PageInfo } from '../../worker/page-info.ts';
import { Text } from '../controls/Text.tsx';
import { useApp } from '../state/hooks.ts';
import { useShortList } from '../controls/use-short-list.ts';
import { LinkButton } from '../controls/Button.tsx';

const FIRST_FAILURES = 3;

interface ListProps {
  route: Route;
  failures: readonly Failure[];
  /** How many failures there are, of which `failures` has the first. */
  total: number;
}

/** A click on a failure goes to its row. */
function FailureList({ route, failures, total }: ListProps) {
  const { goTo } = useApp();
  const { list, listed, showAll } = useShortList(failures, FIRST_FAILURES);
  const goToFailure = ({ documentId, pointer }: Failure): void =>
    void goTo(documentId ? toDocument(documentId, pointer) : { route, pointer });
  return (
    <>
      <ul ref={list}>
        {listed.map((failure, index) => (
          <li key={index} data-tone={failure.known && 'warn'}>
            <button type="button" onClick={() => goToFailure(failure)}>
              <b>
                <Text>{nameFailure(failure)}</Text>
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
        total > failures.length && (
          <p className="quiet small">
            {plural(total - failures.length, 'more failure is', 'more failures are')} only in the tables.
          </p>
        )
      )}
    </>
  );
}

/** A cause that several failures share. It opens to list them, if the page's summary lists failures. */
function SharedCause({ shared, ...list }: Omit<ListProps, 'total'> & { shared: CauseCount }) {
  const line = (
    <>
      <b>{plural(shared.count, shared.noun)}:</b> <Text>{shared.cause}</Text>
    </>
  );
  return list.failures.length === 0 ? (
    <p className="header-cause">{line}</p>
  ) : (
    <details className="header-cause">
      <summary>{line}</summary>
      <FailureList {...list} total={shared.count} />
    </details>
  );
}

/** Lists what failed and why: first the causes that several failures share, and then the other failures. */
export function Failures({ page: { route, summary } }: { page: PageInfo }) {
  const causes = listSharedCauses(summary.causes);
  if (summary.failures.length + causes.length === 0) return null;
  const byCause = groupBy(summary.failures, (failure) => {
    const own = failure.known ? undefined : findCause(failure);
    return causes.find(({ cause }) => cause === own);
  });
  const otherCount = summary.failureCount - sum(causes.map(({ count }) => count));
  return (
    <section className="header-failures" aria-label="What failed">
      {causes.map((shared) => (
        <SharedCause key={shared.cause} shared={shared} route={route} failures={byCause.get(shared) ?? []} />
      ))}
      {otherCount > 0 && (
        <FailureList route={route} failures={byCause.get(undefined) ?? []} total={otherCount} />
      )}
    </section>
  );
}
