import { Gauge } from 'lucide-react';
import { useId } from 'react';
import type { Level } from '../../model/level.ts';
import { Menu } from '../controls/Menu.tsx';
import { useApp } from '../state/hooks.ts';

const LABELS: Record<Level, string> = { error: 'Errors', warning: 'Warnings too', note: 'Notes too' };

/** Lets the user choose the lowest level at which a finding fails. */
export function LevelMenu({ level }: { level: Level }) {
  const { chooseLevel } = useApp();
  const group = useId();
  return (
    <Menu button={{ icon: Gauge, children: `Level: ${level}` }}>
      <p id={group}>Which findings fail?</p>
      <div role="radiogroup" aria-labelledby={group}>
        {(Object.keys(LABELS) as Level[]).map((option) => (
          <label key={option} className="menu-check">
            <input
              type="radio"
              name={group}
              checked={option === level}
              onChange={() => void chooseLevel(option)}
            />
            {LABELS[option]}
          </label>
        ))}
      </div>
    </Menu>
  );
}
