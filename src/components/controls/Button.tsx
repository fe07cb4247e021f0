import { Check, Copy, type LucideIcon } from 'lucide-react';
import { useEffect, useState, type ComponentProps } from 'react';
import { reportFailure } from '../state/tasks.ts';
import './controls.css';
import './icons.css';

const CONFIRMATION_TIME = 1800;

interface ButtonProps extends ComponentProps<'button'> {
  icon?: LucideIcon;
  /** The name of a button that shows only its icon. */
  label?: string;
}

export function Button({ icon: Icon, label, className = '', children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={`button ${children ? '' : 'icon-only'} ${className}`}
      aria-label={label}
      title={label}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}

interface CopyButtonProps extends Omit<ButtonProps, 'onClick'> {
  text: string | (() => Promise<string | undefined>);
}

export function CopyButton({ text, ...rest }: CopyButtonProps) {
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    const timer = isCopied ? setTimeout(() => setCopied(false), CONFIRMATION_TIME) : undefined;
    return () => clearTimeout(timer);
  }, [isCopied]);

  const copy = async (): Promise<void> => {
    if (!('clipboard' in navigator))
      throw new Error('This browser allows copying only on https. Select the text and copy it by hand.');
    await navigator.clipboard.writeText((typeof text === 'string' ? text : await text()) ?? '');
    setCopied(true);
  };
  return (
    <>
      <Button icon={isCopied ? Check : Copy} onClick={() => void copy().catch(reportFailure)} {...rest} />
      <output className="visually-hidden">{isCopied && 'Copied'}</output>
    </>
  );
}
