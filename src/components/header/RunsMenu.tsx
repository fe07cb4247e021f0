import { ArrowLeftRight, Layers } from 'lucide-react';
import { parseLayout } from '../../model/placement.ts';
import type { Route } from '../../model/route.ts';
import { Button } from '../controls/Button.tsx';
import { ChoiceMenu } from '../controls/ChoiceMenu.tsx';
import { useApp, useSelector } from '../state/hooks.ts';

const UNITS = { guessed: 'As the paths suggest', files: 'Each file', folders: 'Each folder' };

/** Lets the reader choose how documents are grouped into runs, and on a history reverse the order of the runs. */
export function RunsMenu({ route }: { route: Route }) {
  const { stateLayout, reverseSeries } = useApp();
  const current = useSelector(({ listing }) => listing.layout && (listing.layout.stated ?? 'guessed'));
  if (!current) return null;
  return (
    <>
      <ChoiceMenu
        button={{ icon: Layers, children: 'Runs' }}
        question="What is one run?"
        labels={UNITS}
        current={current}
        onChoose={(unit) => void stateLayout(parseLayout(unit))}
      />
      {route.type === 'history' && (
        <Button icon={ArrowLeftRight} onClick={() => void reverseSeries(route)}>
          Reverse order
        </Button>
      )}
    </>
  );
}
