import { ArrowLeftRight, Layers } from 'lucide-react';
import { useId } from 'react';
import { parseRunUnit } from '../../model/placement.ts';
import type { Route } from '../../model/route.ts';
import { Button } from '../controls/Button.tsx';
import { Menu } from '../controls/Menu.tsx';
import { useApp, useSlice } from '../state/hooks.ts';

const UNITS = { guessed: 'As the paths suggest', files: 'Each file', folders: 'Each folder' };

/** Lets the reader overrule how documents are grouped into runs, and on a history how those are ordered. */
export function RunsMenu({ route }: { route: Route }) {
  const { chooseRunUnit, reverseSeries } = useApp();
  const current = useSlice(({ listing }) => listing.runUnit);
  const group = useId();
  if (!current) return null;
  return (
    <>
      <Menu button={{ icon: Layers, children: 'Runs' }}>
        <p id={group}>What is one run?</p>
        <div role="radiogroup" aria-labelledby={group}>
          {Object.entries(UNITS).map(([unit, label]) => (
            <label key={unit} className="menu-check">
              <input
                type="radio"
                name={group}
                checked={unit === current}
                onChange={() => void chooseRunUnit(parseRunUnit(unit))}
              />
              {label}
            </label>
          ))}
        </div>
      </Menu>
      {route.type === 'history' && (
        <Button icon={ArrowLeftRight} onClick={() => void reverseSeries(route)}>
          Reverse order
        </Button>
      )}
    </>
  );
}
