import { asObject, asText, type JsonObject } from '../../lib/json.ts';
import { isOneOf } from '../../lib/lists.ts';

/** The variants, each with the payload key by which it is recognised. */
const IDENTIFYING_KEY = {
  'autoupdate.check': 'tally',
  'overlay.compare': 'verdicts',
  'overlay.manifest': 'targets',
  'snapshot.run': 'steps',
  'overlay.validate': 'overlay',
};

export type Variant = keyof typeof IDENTIFYING_KEY;
export const VARIANTS = Object.keys(IDENTIFYING_KEY) as Variant[];

const PROGRESS_KEYS = ['complete', 'not_evaluated', 'interrupted'];

export interface RunShape {
  /** True for an older export, which has no envelope and has its payload at the root. */
  isBare: boolean;
  /** For a bare export, just its keys that say how far the run got. */
  envelope: JsonObject;
  payload: JsonObject;
  /** The payload's pointer. */
  at: string;
  /** The variant that `kind` names. */
  statedVariant: Variant | undefined;
  /** The variant that the payload looks like. */
  payloadVariant: Variant | undefined;
}

export function isBareExport(value: JsonObject): boolean {
  return ('tally' in value && 'scanned' in value) || ('overlay' in value && 'results' in value);
}

export function readRunShape(value: unknown): RunShape {
  const root = asObject(value);
  const isBare = !('payload' in root) && isBareExport(root);
  const part = (isProgress: boolean): JsonObject =>
    Object.fromEntries(Object.entries(root).filter(([key]) => PROGRESS_KEYS.includes(key) === isProgress));
  const envelope = isBare ? part(true) : root;
  const payload = isBare ? part(false) : asObject(root['payload']);
  const statedVariant = isOneOf(VARIANTS, envelope['kind']) ? envelope['kind'] : undefined;
  const candidates = VARIANTS.filter((variant) => IDENTIFYING_KEY[variant] in payload);
  const payloadVariant = statedVariant && candidates.includes(statedVariant) ? statedVariant : candidates[0];
  return { isBare, envelope, payload, at: isBare ? '' : '/payload', statedVariant, payloadVariant };
}

export function findVariant(value: unknown): string | null {
  const { statedVariant, payloadVariant, envelope } = readRunShape(value);
  return statedVariant ?? payloadVariant ?? (asText(envelope['kind']) || null);
}
