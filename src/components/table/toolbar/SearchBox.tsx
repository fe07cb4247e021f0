import { escapeLine } from '../../../lib/visible.ts';
import { tableView } from '../../../model/view.ts';
import { useApp, useSelector } from '../../state/hooks.ts';
import { getView } from '../../state/state.ts';

/** Edits the search that the page's view keeps under a section's id. */
export function SearchBox({ id, title, hint = 'Search' }: { id: string; title: string; hint?: string }) {
  const { changeTable } = useApp();
  const search = useSelector((state) => tableView(getView(state), id).search ?? '');
  return (
    <input
      type="search"
      aria-label={`Search ${escapeLine(title)}`}
      placeholder={hint}
      autoComplete="off"
      spellCheck={false}
      value={search}
      onChange={({ target }) => changeTable(id, { search: target.value })}
    />
  );
}
