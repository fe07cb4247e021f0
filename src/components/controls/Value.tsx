import { Eye } from 'lucide-react';
import type { ValueType } from '../../model/section.ts';
import type { DisplayValue } from '../../tables/display-value.ts';
import { usePage } from '../state/hooks.ts';
import { Text } from './Text.tsx';
import { Badge, Meter } from './Tone.tsx';
import './value.css';

function Content({ text, items, tones, mark, href, fraction }: DisplayValue) {
  if (tones)
    return (items ?? [text]).map((word, index) => (
      <Badge key={index} tone={tones[index] ?? 'neutral'} word={word} />
    ));
  if (items) {
    return items.map((item, index) => (
      <span key={index} className="value-item">
        <Text>{item}</Text>
      </span>
    ));
  }
  if (href) {
    return (
      <a href={href} target="_blank" rel="noreferrer">
        <Text>{text}</Text>
      </a>
    );
  }
  if (fraction !== undefined) {
    return (
      <>
        <bdi>{text}</bdi>
        <Meter fraction={fraction} tone="info" />
      </>
    );
  }
  if (!mark) return <Text>{text}</Text>;
  return (
    <>
      <Text>{text.slice(0, mark[0])}</Text>
      <mark data-tone="bad">
        <Text>{text.slice(...mark)}</Text>
      </mark>
      <Text>{text.slice(mark[1])}</Text>
    </>
  );
}

function RevealButton() {
  const { setRevealed } = usePage();
  return (
    <button type="button" className="value-masked" onClick={() => void setRevealed(true)}>
      <Eye /> Private: reveal
    </button>
  );
}

/** Draws any value of any kind, by its type. */
export function Value({ shown, type }: { shown: DisplayValue; type: ValueType }) {
  if (shown.role === 'masked') return <RevealButton />;
  return (
    <span className={`value-${shown.role ?? type}`}>
      <Content {...shown} />
    </span>
  );
}
