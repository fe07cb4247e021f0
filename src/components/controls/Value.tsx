import { Eye } from 'lucide-react';
import type { ValueType } from '../../model/section.ts';
import type { DisplayValue } from '../../tables/display-value.ts';
import { LazyTerminalText } from '../failure/lazy.tsx';
import { useApp } from '../state/hooks.ts';
import { ElidedText, SearchedText } from './Text.tsx';
import { Badge, Meter } from './Tone.tsx';
import { Trend } from './Trend.tsx';
import './value.css';

function Content({ text, items, tones, difference, href, fraction, elided }: DisplayValue) {
  if (tones)
    return (items ?? [text]).map((word, index) => (
      <Badge key={index} tone={tones[index] ?? 'neutral'} word={word} />
    ));
  if (items) {
    return items.map((item, index) => (
      <span key={index} className="value-item">
        <SearchedText>{item}</SearchedText>
      </span>
    ));
  }
  const searched = <SearchedText>{text}</SearchedText>;
  if (href) {
    return (
      <a href={href} target="_blank" rel="noreferrer">
        {searched}
      </a>
    );
  }
  if (fraction !== undefined) {
    return (
      <>
        <bdi>{searched}</bdi>
        <Meter fraction={fraction} tone="info" />
      </>
    );
  }
  if (elided) return <ElidedText text={text} gaps={elided} />;
  if (!difference) return searched;
  return (
    <>
      <SearchedText>{text.slice(0, difference[0])}</SearchedText>
      <mark data-tone="bad" className="value-difference">
        <SearchedText>{text.slice(...difference)}</SearchedText>
      </mark>
      <SearchedText>{text.slice(difference[1])}</SearchedText>
    </>
  );
}

function RevealButton() {
  const { setRevealed } = useApp();
  const reveal = (wrapper: HTMLElement | null): void => {
    // The value replaces this button, so the focus moves to their parent.
    wrapper?.setAttribute('tabindex', '-1');
    wrapper?.focus({ preventScroll: true });
    void setRevealed(true);
  };
  return (
    <button
      type="button"
      className="value-masked"
      onClick={({ currentTarget }) => reveal(currentTarget.parentElement)}
    >
      <Eye /> Private: reveal
    </button>
  );
}

/** Draws any value of any kind, by its type. */
export function Value({ shown, type }: { shown: DisplayValue; type: ValueType }) {
  if (shown.role === 'masked') return <RevealButton />;
  if (type === 'trend' && !shown.role) return <Trend text={shown.text} />;
  if (shown.coloured) return <LazyTerminalText text={shown.coloured} />;
  return (
    <span className={`value-${shown.role ?? type}`}>
      <Content {...shown} />
    </span>
  );
}
