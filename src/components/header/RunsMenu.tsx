import './runs-menu.css';
import { ArrowLeftRight, Layers } from 'lucide-react';
import { useId, useState } from 'react';
import { findLayoutMistake } from '../../model/placement.ts';
import type { Route } from '../../model/route.ts';
import { Button } from '../controls/Button.tsx';
import { Field } from '../controls/Field.tsx';
import { Menu } from '../controls/Menu.tsx';
import { Text } from '../controls/Text.tsx';
import { useApp, useSelector } from '../state/hooks.ts';

const LABELS = new Map([
  ['files', 'Each file'],
  ['folders', 'Each folder'],
]);

function Layout({ value }: { value: string }) {
  return (
    LABELS.get(value) ?? (
      <code>
        <Text>{value}</Text>
      </code>
    )
  );
}

function PatternForm({ initial }: { initial: string }) {
  const { stateLayout } = useApp();
  const [pattern, setPattern] = useState(LABELS.has(initial) ? '' : initial);
  const [mistake, setMistake] = useState<string>();
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const found = findLayoutMistake(pattern.trim());
        setMistake(found);
        if (!found) void stateLayout(pattern.trim());
      }}
    >
      <Field
        label="Or a pattern for the end of each path"
        value={pattern}
        placeholder="build-{run}/{job}.xml"
        spellCheck={false}
        aria-invalid={mistake !== undefined}
        onChange={({ target }) => setPattern(target.value)}
      />
      <p role="status">
        <Text>
          {mistake ??
            '{run} names the run, {job} a job or shard, and {attempt} a rerun. * matches any other text, such as an id.'}
        </Text>
      </p>
      <Button type="submit">Use this pattern</Button>
    </form>
  );
}

/** Lets the user say how the paths name the runs, and on a history reverse their order. */
export function RunsMenu({ route }: { route: Route }) {
  const { stateLayout, reverseSeries } = useApp();
  const layout = useSelector(({ listing }) => listing.layout);
  const group = useId();
  if (!layout) return null;
  const { stated, found } = layout;
  return (
    <>
      <Menu button={{ icon: Layers, children: 'Runs' }}>
        <p id={group}>What is one run?</p>
        <div role="radiogroup" aria-labelledby={group}>
          {[...new Set([undefined, ...LABELS.keys(), stated])].map((value) => (
            <label key={value ?? ''} className="menu-check">
              <input
                type="radio"
                name={group}
                checked={value === stated}
                onChange={() => void stateLayout(value)}
              />
              {value ? <Layout value={value} /> : 'As the paths suggest'}
            </label>
          ))}
        </div>
        <PatternForm key={stated} initial={stated ?? found[0] ?? ''} />
      </Menu>
      {route.type === 'history' && (
        <Button icon={ArrowLeftRight} onClick={() => void reverseSeries(route)}>
          Reverse order
        </Button>
      )}
    </>
  );
}

/** The layouts that could apply where the paths can be read in several ways. Pressing one states it. */
export function LayoutOffers() {
  const { stateLayout } = useApp();
  const found = useSelector(({ listing }) => listing.layout?.found);
  if (!found || found.length < 2) return null;
  return (
    <div className="runs-menu-offers" role="group" aria-label="Layouts that could apply">
      {found.map((value) => (
        <Button key={value} onClick={() => void stateLayout(value)}>
          Use <Layout value={value} />
        </Button>
      ))}
    </div>
  );
}
