import { codePointName, INVISIBLE, visible } from '../../text/visible.ts';

const MOST_MARKS = 200;

/** Text from a document, with control and direction-changing characters made visible. */
export function Text({ children }: { children: string }) {
  const parts = children.replaceAll('\r\n', '\n').split(INVISIBLE);
  if (parts.length === 1 || parts.length > MOST_MARKS) return visible(children);
  return parts.map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <span key={index} className="invisible-character">
        {codePointName(part)}
      </span>
    ),
  );
}
