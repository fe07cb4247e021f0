import type { JsonObject } from '../lib/json.ts';
import type { Audit } from '../validators/audit.ts';
import type { RuleInfo } from './rule.ts';

export interface PairedReceipt {
  name: string;
  value: JsonObject;
  /** Of its bytes, and of its 2-space form with a final newline. Absent without WebCrypto. */
  hashes?: { bytes: string; formatted: string };
}

export type SignatureOutcome =
  | { state: 'valid' }
  | { state: 'unavailable' }
  | { state: 'malformed'; part: 'key' | 'signature' }
  | { state: 'invalid'; cause?: string };

/** What is known about a document from outside it. It is gathered first, so that rules stay pure. */
export interface Evidence {
  receipt?: PairedReceipt;
  signature?: SignatureOutcome;
  /** The document came as a string inside a wrapper. */
  wrapped?: boolean;
}

export interface Validator {
  /** A match by `tag` wins over another kind's match by `shape`. */
  detect(value: JsonObject): 'tag' | 'shape' | undefined;
  /** The keys of a typical document, to tell what an unrecognised one is near to. */
  typicalKeys: readonly string[];
  /** Says what an unrecognised document is, where the kind knows better than a list of missing keys. */
  explainNearMiss?(value: JsonObject): string | undefined;
  /** The key whose string holds the real document, if this one is only a wrapper. */
  wrapperKey?(value: JsonObject): string | undefined;
  variant?(value: unknown, evidence: Evidence): string | null;
  rules: readonly RuleInfo[];
  validate(value: unknown, audit: Audit, evidence: Evidence): void;
}
