import { asList, asObjects, type Loose } from '../../../lib/json.ts';
import type { SnapshotRun } from './schema.ts';

/** The planned subvolumes without a step, each once. */
export function listUnreachedSubvolumes(payload: Loose<SnapshotRun>): unknown[] {
  const reached = new Set(asObjects(payload.steps).map((step) => step['subvolume']));
  return [...new Set(asList(payload.subvolume))].filter((name) => !reached.has(name));
}
