import { asList, asObjects, type Loose } from '../../../lib/json.ts';
import type { SnapshotRun } from './schema.ts';

export function isAddress(target: string): boolean {
  return /@|:\/|(?<![\d.])(?:\d{1,3}\.){3}\d{1,3}(?!\d|\.\d)/.test(target);
}

/** The planned subvolumes without a step, each once. */
export function unreachedSubvolumes(payload: Loose<SnapshotRun>): unknown[] {
  const reached = new Set(asObjects(payload.steps).map((step) => step['subvolume']));
  return [...new Set(asList(payload.subvolume))].filter((name) => !reached.has(name));
}
