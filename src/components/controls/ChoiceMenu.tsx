import { type ComponentProps, useId } from 'react';
import { Menu } from './Menu.tsx';

interface ChoiceMenuProps<Option extends string> extends Pick<ComponentProps<typeof Menu>, 'button'> {
  question: string;
  labels: Record<Option, string>;
  current: Option;
  onChoose: (option: Option) => void;
}

/** A menu of radio buttons under a question. */
export function ChoiceMenu<Option extends string>({
  button,
  question,
  labels,
  current,
  onChoose,
}: ChoiceMenuProps<Option>) {
  const group = useId();
  return (
    <Menu button={button}>
      <p id={group}>{question}</p>
      <div role="radiogroup" aria-labelledby={group}>
        {(Object.keys(labels) as Option[]).map((option) => (
          <label key={option} className="menu-check">
            <input type="radio" name={group} checked={option === current} onChange={() => onChoose(option)} />
            {labels[option]}
          </label>
        ))}
      </div>
    </Menu>
  );
}
