import { Check, Copy, type LucideIcon } from 'lucide-react';
import { useEffect, useState, type ComponentProps } from 'react';
import { usePage } from '../state/hooks.ts';
import './button.css';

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

interface CopyButtonProps extends Omit<ButtonProps, 'onClick'> {
  text: string | (() => Promise<string | undefined>);
}

export function CopyButton({ text, ...rest }: CopyButtonProps) {
  const { reportFailure } = usePage();
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    const timer = isCopied ? setTimeout(() => setCopied(false), CONFIRMATION_TIME) : undefined;
    return () => clearTimeout(timer);
  }, [isCopied]);

  const copy = async (): Promise<void> => {
    if (!('clipboard' in navigator))
      throw new Error('This browser allows copying only on https. Select the text and copy it by hand.');
    const copied = typeof text === 'string' ? text : await text();
    if (copied === undefined) return;
    await navigator.clipboard.writeText(copied);
    setCopied(true);
  };
  return (
    <>
      <Button icon={isCopied ? Check : Copy} onClick={() => void copy().catch(reportFailure)} {...rest} />
      <output className="visually-hidden">{isCopied && 'Copied'}</output>
    </>
  );
}
