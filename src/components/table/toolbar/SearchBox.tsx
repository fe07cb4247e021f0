import { escapeLine } from '../../../lib/visible.ts';
import type { TableView } from '../../../model/view.ts';

interface SearchBoxProps {
  title: string;
  view: TableView;
  onChange: (changes: TableView) => void;
}

export function SearchBox({ title, view, onChange }: SearchBoxProps) {
  return (
    <input
      type="search"
      aria-label={`Search ${escapeLine(title)}`}
      placeholder="Search"
      autoComplete="off"
      spellCheck={false}
      value={view.search ?? ''}
      onChange={({ target }) => onChange({ search: target.value })}
    />
  );
}
