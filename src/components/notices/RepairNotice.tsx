import { Wrench } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { Problem } from '../../model/problem.ts';
import { Button } from '../controls/Button.tsx';
import { Notice } from '../controls/Tone.tsx';
import { useApp } from '../state/hooks.ts';

/** Offers to repair a syntax error, unless a trial shows that the repair would fail. */
export function RepairNotice({ inputId, fault }: { inputId: string; fault: Problem }) {
  const { repair, canRepair } = useApp();
  const { offset } = fault.place;
  const [mendable, setMendable] = useState<Problem>();
  useEffect(() => {
    canRepair(inputId, fault.place.offset).then(
      (isWorthOffering) => isWorthOffering && setMendable(fault),
      () => {},
    );
  }, [canRepair, inputId, fault]);
  if (mendable !== fault) return null;
  const action = (
    <Button icon={Wrench} onClick={() => void repair(inputId, offset)}>
      Repair
    </Button>
  );
  return (
    <Notice tone="info" action={action}>
      Tallyglass can guess at the JSON that was meant. The result is marked as such, and you can undo it.
    </Notice>
  );
}
