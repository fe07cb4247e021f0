import type { ComponentProps } from 'react';
import type { RowSelection } from './use-selection.ts';

/** The checkbox that selects a row, a group or the whole view. */
export function SelectBox({ extent, ...input }: ComponentProps<'input'> & Pick<RowSelection, 'extent'>) {
  const setMixed = (box: HTMLInputElement | null): void => {
    if (box) box.indeterminate = extent === 'some';
  };
  return (
    <label className="table-select">
      <input type="checkbox" checked={extent === 'all'} ref={setMixed} {...input} />
    </label>
  );
}
