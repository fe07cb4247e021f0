import { Gauge } from 'lucide-react';
import type { Level } from '../../model/level.ts';
import { ChoiceMenu } from '../controls/ChoiceMenu.tsx';
import { useApp } from '../state/hooks.ts';

const LABELS: Record<Level, string> = { error: 'Errors', warning: 'Warnings too', note: 'Notes too' };

/** Lets the reader choose the lowest level at which a finding fails. */
export function LevelMenu({ level }: { level: Level }) {
  const { chooseLevel } = useApp();
  return (
    <ChoiceMenu
      button={{ icon: Gauge, children: `Level: ${level}` }}
      question="Which findings fail?"
      labels={LABELS}
      current={level}
      onChoose={(chosen) => void chooseLevel(chosen)}
    />
  );
}
