import { asObject, asText, presentKeys, type JsonObject } from '../../lib/json.ts';
import { isOneOf } from '../../lib/lists.ts';

export const VARIANTS = [
  'autoupdate.check',
  'overlay.compare',
  'overlay.manifest',
  'snapshot.run',
  'overlay.validate',
] as const;

export type Variant = (typeof VARIANTS)[number];

const TELLING_KEY: Record<Variant, string> = {
  'autoupdate.check': 'tally',
  'overlay.compare': 'verdicts',
  'overlay.manifest': 'targets',
  'snapshot.run': 'steps',
  'overlay.validate': 'overlay',
};

const PROGRESS_KEYS = ['complete', 'not_evaluated', 'interrupted'];

export interface RunShape {
  /** Older exports have their payload at the root. */
  isBare: boolean;
  /** For a bare export, just its keys that say how far the run got. */
  envelope: JsonObject;
  payload: JsonObject;
  /** The payload's pointer. */
  at: string;
  /** What `kind` names, and what the payload looks like. */
  named: Variant | undefined;
  shaped: Variant | undefined;
}

export function isBareExport(value: JsonObject): boolean {
  return (
    presentKeys(value, ['tally', 'scanned']).length === 2 ||
    presentKeys(value, ['overlay', 'results']).length === 2
  );
}

export function shapeOf(value: unknown): RunShape {
  const root = asObject(value);
  const isBare = !('payload' in root) && isBareExport(root);
  const part = (isProgress: boolean): JsonObject =>
    Object.fromEntries(Object.entries(root).filter(([key]) => PROGRESS_KEYS.includes(key) === isProgress));
  const envelope = isBare ? part(true) : root;
  const payload = isBare ? part(false) : asObject(root['payload']);
  const named = isOneOf(VARIANTS, envelope['kind']) ? envelope['kind'] : undefined;
  const shapes = VARIANTS.filter((variant) => TELLING_KEY[variant] in payload);
  const shaped = named && shapes.includes(named) ? named : shapes[0];
  return { isBare, envelope, payload, at: isBare ? '' : '/payload', named, shaped };
}

export function variantOf(value: unknown): string | null {
  const { named, shaped, envelope } = shapeOf(value);
  return named ?? shaped ?? (asText(envelope['kind']) || null);
}
