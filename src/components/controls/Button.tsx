import { Check, Copy, type LucideIcon } from 'lucide-react';
import { useState, type ComponentProps } from 'react';
import { getErrorMessage } from '../../lib/words.ts';
import './button.css';
import { useConfirmation, writeClipboard } from './clipboard.ts';
import { keepFocusNearby } from './focus.ts';

interface ButtonProps extends ComponentProps<'button'> {
  icon?: LucideIcon;
  /** The name of a button that shows only its icon. */
  label?: string;
}

export function Button({ icon: Icon, label, className = '', children, ...rest }: ButtonProps) {
  return (
    <button
      ref={keepFocusNearby}
      type="button"
      className={`button ${children ? '' : 'is-icon-only'} ${className}`}
      aria-label={label}
      title={label}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}

/** A button that looks like a link. */
export function LinkButton({ className = '', ...rest }: ComponentProps<'button'>) {
  return <button ref={keepFocusNearby} type="button" className={`button-link ${className}`} {...rest} />;
}

interface CopyButtonProps extends Omit<ButtonProps, 'onClick'> {
  text: string | (() => Promise<string | undefined>);
}

export function CopyButton({ text, ...rest }: CopyButtonProps) {
  const [confirmation, confirm] = useConfirmation();
  const [failure, setFailure] = useState<string>();
  const copy = async (): Promise<void> => {
    setFailure(undefined);
    const copied = typeof text === 'string' ? text : await text();
    if (copied === undefined) return;
    await writeClipboard(copied);
    confirm('Copied');
  };
  return (
    <>
      <Button
        icon={confirmation ? Check : Copy}
        onClick={() => void copy().catch((error: unknown) => setFailure(getErrorMessage(error)))}
        {...rest}
      />
      <output className="visually-hidden">{confirmation}</output>
      {/* The page's own alerts would be behind an open dialog. */}
      {failure && (
        <span role="alert" className="button-failure" data-tone="bad">
          {failure}
        </span>
      )}
    </>
  );
}
