import { Wrench } from 'lucide-react';
import { useCallback } from 'react';
import type { Problem } from '../../model/problem.ts';
import { ButtonNotice } from '../controls/Tone.tsx';
import { useAnswer, useApp } from '../state/hooks.ts';

/** Offers to repair a syntax error, unless a trial shows that the repair would fail. */
export function RepairNotice({ inputId, fault }: { inputId: string; fault: Problem }) {
  const { repair, canRepair } = useApp();
  const trial = useCallback(
    () => canRepair(inputId, fault.place.offset).catch(() => false),
    [canRepair, inputId, fault],
  );
  if (!useAnswer(trial)) return null;
  return (
    <ButtonNotice icon={Wrench} label="Repair" onClick={() => void repair(inputId, fault.place.offset)}>
      Tallyglass can guess at the JSON that was meant. The result is marked as such, and you can undo it.
    </ButtonNotice>
  );
}
