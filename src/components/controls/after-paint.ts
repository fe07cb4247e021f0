/** Runs work once the next frame is on the screen. Returns a way to call it off before that frame. */
export function afterPaint(work: () => void): () => void {
  const frame = requestAnimationFrame(() => setTimeout(work));
  return () => cancelAnimationFrame(frame);
}
