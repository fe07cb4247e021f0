import './menu.css';
import { useId, useState, type ComponentProps, type FocusEvent, type ReactNode } from 'react';
import { Button } from './Button.tsx';

interface MenuProps {
  button: ComponentProps<typeof Button>;
  /** Drawn only while the menu is open. */
  children: ReactNode;
}

/** The browser's popover gives light dismissal, Escape and focus order. */
export function Menu({ button, children }: MenuProps) {
  const id = useId();
  const [isOpen, setOpen] = useState(false);
  // An open menu could cover the control that the Tab key has moved on to.
  const onBlur = ({ relatedTarget: next }: FocusEvent): void => {
    if (isOpen && next && !next.closest(`[id="${id}"], [popovertarget="${id}"]`))
      setTimeout(() => document.getElementById(id)?.hidePopover());
  };
  return (
    <>
      <Button {...button} popoverTarget={id} onBlur={onBlur} />
      <div
        id={id}
        popover="auto"
        className="menu card"
        // Without this, a click on a label would focus the table around the menu, and so close the menu.
        tabIndex={-1}
        onBlur={onBlur}
        onBeforeToggle={({ newState }) => newState === 'open' && setOpen(true)}
        // The content must outlast the closing, or the browser would not give the focus back to the button.
        onToggle={({ newState }) => setOpen(newState === 'open')}
      >
        {isOpen && children}
      </div>
    </>
  );
}

export function MenuItem({ onClick, ...rest }: ComponentProps<typeof Button>) {
  return (
    <Button
      {...rest}
      onClick={(event) => {
        event.currentTarget.closest<HTMLElement>('[popover]')?.hidePopover();
        onClick?.(event);
      }}
    />
  );
}

interface CheckRowProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ReactNode;
}

export function CheckRow({ checked, onChange, children }: CheckRowProps) {
  return (
    <label className="menu-check">
      <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
      {children}
    </label>
  );
}
