import stripAnsi from 'strip-ansi';
import { SearchedText } from '../controls/Text.tsx';
import { useAnswer } from '../state/hooks.ts';
import type { FailureProps } from './Failure.tsx';

// Loads the code for colours and diffs when the first row needs it. Until then, or if that fails, the text is plain.

let loaded: typeof import('./Failure.tsx') | undefined;

const load = async () => (loaded ??= await import('./Failure.tsx'));
const useLoaded = () => useAnswer(load) ?? loaded;

const PlainText = ({ text }: { text: string }) => (
  <span className="value-trace">
    <SearchedText>{stripAnsi(text)}</SearchedText>
  </span>
);

export function LazyTerminalText({ text }: { text: string }) {
  const { TerminalText = PlainText } = useLoaded() ?? {};
  return <TerminalText key={text} text={text} />;
}

export function LazyFailure(props: FailureProps) {
  const { Failure } = useLoaded() ?? {};
  const { message = '' } = props.attempts.findLast((attempt) => attempt.message) ?? {};
  return Failure ? <Failure key={props.pointer} {...props} /> : <PlainText text={message} />;
}
