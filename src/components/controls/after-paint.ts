/**
 * Runs work after the next frame is painted. The function that it returns cancels the work, if called before that
 * frame.
 */
export function afterPaint(work: () => void): () => void {
  const frame = requestAnimationFrame(() => setTimeout(work));
  return () => cancelAnimationFrame(frame);
}
