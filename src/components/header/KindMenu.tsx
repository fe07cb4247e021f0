import { ChevronDown } from 'lucide-react';
import { escapeLine } from '../../lib/visible.ts';
import { PLAIN_KIND } from '../../model/input.ts';
import type { KindOption } from '../../worker/kind-options.ts';
import type { DocumentInfo } from '../../worker/page-info.ts';
import { useApp } from '../state/hooks.ts';
import { LinkButton } from '../controls/Button.tsx';

const toOptionValue = ({ kind, schema }: KindOption): string =>
  kind === PLAIN_KIND ? '' : (kind ?? schema ?? '');

/** The menu "Inspect as", which overrides the kind that was detected. */
export function KindMenu({ document: { id, kindChoice } }: { document: DocumentInfo }) {
  const { inspectAs } = useApp();
  if (!kindChoice) return null;
  const { current, options, isChosen } = kindChoice;
  return (
    <>
      <label className="header-kind-menu small">
        Inspect as <ChevronDown />
        <select
          value={toOptionValue(current)}
          onChange={({ target }) => void inspectAs(id, options[target.selectedIndex] ?? current)}
        >
          {options.map((option) => (
            <option key={toOptionValue(option)} value={toOptionValue(option)}>
              {escapeLine(option.label)}
            </option>
          ))}
        </select>
      </label>
      {isChosen && (
        <LinkButton className="small" onClick={() => void inspectAs(id, {})}>
          Undo my choice
        </LinkButton>
      )}
    </>
  );
}
