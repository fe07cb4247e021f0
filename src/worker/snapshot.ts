import type { Inspector } from '../inspection/inspector.ts';
import type { VersionedInput } from '../model/input.ts';
import type { Pages } from '../views/pages.ts';

/** What is open at one moment. Every query takes it as its first argument, and changes nothing. */
export interface Snapshot {
  inspector: Inspector;
  inputs: ReadonlyMap<string, VersionedInput>;
  pages: Pages;
}
