export const LIMITS = {
  bytes: 256 * 1024 * 1024,
  depth: 256,
  values: 10_000_000,
  documents: 50_000,
  /** The number of files in one folder or zip. */
  files: 50_000,
  /** How deep zips are opened inside a zip. */
  innerZips: 3,
  schemaBytes: 5 * 1024 * 1024,
  /** The size of one image or text that a test attached. */
  attachmentBytes: 16 * 1024 * 1024,
  /** The size of all the attachments in one HTML file. */
  carriedBytes: 100 * 1024 * 1024,
  problemsPerRule: 100,
  listedFailures: 100,
  /** Skipping a row that fails the schema is slow, so a rule gives up on a list with more such rows than this. */
  brokenRowsPerList: 1000,
  /** With more schema errors than this, the rules skip the lists that hold the further errors. */
  trackedMistakes: 2000,
  /** How many items the loops of one expression may visit in one document. */
  expressionVisits: 30_000_000,
  linkLength: 1_000_000,
  /** Above this many characters the source pane shows an excerpt instead of the editor. */
  editableLength: 5 * 1024 * 1024,
};
