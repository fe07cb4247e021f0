import type { ComponentProps, ReactNode } from 'react';
import type { Tone } from '../../model/section.ts';
import { Button } from './Button.tsx';
import { SearchedText, Text } from './Text.tsx';
import './tone.css';

export function ToneIcon({ tone }: { tone: Tone }) {
  return <span className="icon tone-icon" data-tone={tone} />;
}

export function Badge({ tone, word }: { tone: Tone; word: string }) {
  return (
    <span className="tone-badge with-icon" data-tone={tone}>
      <SearchedText>{word}</SearchedText>
    </span>
  );
}

export function Notice({ tone, action, children }: { tone: Tone; action?: ReactNode; children: ReactNode }) {
  return (
    <div className="tone-notice row" data-tone={tone}>
      <ToneIcon tone={tone} />
      <p>{typeof children === 'string' ? <Text>{children}</Text> : children}</p>
      {action}
    </div>
  );
}

type ButtonNoticeProps = ComponentProps<typeof Button> & { tone?: Tone; label: string };

/** A notice with one button. `children` is the notice's text, and the other props are the button's. */
export function ButtonNotice({ tone = 'info', label, children, ...button }: ButtonNoticeProps) {
  return (
    <Notice tone={tone} action={<Button {...button}>{label}</Button>}>
      {children}
    </Notice>
  );
}

export function Meter({ fraction, tone }: { fraction: number; tone: Tone }) {
  return (
    <span className="tone-meter" data-tone={tone} aria-hidden>
      <span style={{ width: `${Math.min(1, Math.max(0, fraction)) * 100}%` }} />
    </span>
  );
}
