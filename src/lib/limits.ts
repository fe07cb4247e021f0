export const LIMITS = {
  bytes: 256 * 1024 * 1024,
  depth: 256,
  values: 10_000_000,
  documents: 50_000,
  problemsPerRule: 100,
  linkLength: 1_000_000,
  /** Above this many characters the source pane shows an excerpt instead of the editor. */
  editableLength: 5 * 1024 * 1024,
};
