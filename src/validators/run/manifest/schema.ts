import type { Static } from 'typebox';
import { closed, count, flag, listOrNull, text } from '../../schema-parts.ts';

const target = closed({
  package: text('the package, as category/name'),
  success: flag('whether its Manifest was written'),
  error: text('why it failed, or empty'),
  output: text('what the failing command printed, or empty'),
});

const manifest = closed({
  targets: listOrNull('the packages given to the run', target),
  ok: count('the targets that succeeded'),
  failed: count('the targets that failed'),
  dry_run: flag('whether the run only listed its targets'),
});

export default manifest;
export type ManifestRun = Static<typeof manifest>;
export type ManifestTarget = Static<typeof target>;
