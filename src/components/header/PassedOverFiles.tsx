import { describePassedOver, PASS_OVER_REASONS } from '../../intake/file-list.ts';
import { formatCount } from '../../lib/words.ts';
import { isSetPage } from '../../model/route.ts';
import { Text } from '../controls/Text.tsx';
import { useSelector } from '../state/hooks.ts';

const LISTED_PATHS = 200;

/** Counts the files of a folder or zip that were not opened, and lists them on request. */
export function PassedOverFiles() {
  const passedOver = useSelector((state) => state.passedOver);
  const isShown = useSelector(({ page, listing }) => listing.count === 1 || (page && isSetPage(page.route)));
  if (passedOver.length === 0 || !isShown) return null;
  return (
    <details className="header-passed-over quiet small">
      <summary>{describePassedOver(passedOver)}</summary>
      <ul>
        {passedOver.slice(0, LISTED_PATHS).map(({ path, why }, index) => (
          <li key={index}>
            <code>
              <Text>{path}</Text>
            </code>
            : {PASS_OVER_REASONS[why].remark}
          </li>
        ))}
        {passedOver.length > LISTED_PATHS && (
          <li>and {formatCount(passedOver.length - LISTED_PATHS)} more</li>
        )}
      </ul>
    </details>
  );
}
