import './text.css';
import { codePointName, INVISIBLE, visible } from '../../lib/visible.ts';

const MOST_MARKS = 200;

/** Text with command-line flags in it, which a line must not break at their hyphens. */
export function TextWithFlags({ children }: { children: string }) {
  return children.split(/(?<=^| )(--[\w-]+)/).map((part, index) =>
    index % 2 === 0 ? (
      <Text key={index}>{part}</Text>
    ) : (
      <span key={index} className="text-unbroken">
        {part}
      </span>
    ),
  );
}

/** Text from a document, with control and direction-changing characters made visible. */
export function Text({ children }: { children: string }) {
  const parts = children.replaceAll('\r\n', '\n').split(INVISIBLE);
  if (parts.length === 1 || parts.length > MOST_MARKS) return visible(children);
  return parts.map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <span key={index} className="text-invisible">
        {codePointName(part)}
      </span>
    ),
  );
}
