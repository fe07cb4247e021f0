import { asList, type Loose, tryParseJson } from '../../lib/json.ts';

// The `schema` of each of model-eol's three kinds of receipt.
export const RELEASE = 'model-eol/npm-release-result@0.2';
export const REFRESH = 'model-eol/feed-refresh-receipt@0.1';
export const EVAL = 'model-eol.eval/0.1';

/** The claims that model-eol always makes for each kind of receipt. A refresh also gets one or more feed claims. */
export const STANDARD_CLAIMS = {
  [RELEASE]: ['source_commit', 'release_commit', 'version', 'registry_integrity'],
  [REFRESH]: ['refresh_commit', 'refresh_run'],
  [EVAL]: ['base_sha', 'plan_digest', 'eval_config_digest', 'configured'],
};

/** Claims that are named after a field of the receipt. */
export const FIELD_CLAIMS = new Set([...Object.values(STANDARD_CLAIMS).flat(), 'released']);

/** The parts of the name of a claim about one evaluated model. */
export interface IdentityClaim {
  publisher: string;
  id: string;
  via: string | null;
  /** Empty, `.field` or ` (duplicate N)`. */
  suffix: string;
}

export function identityKey({ publisher, id, via }: Loose<IdentityClaim>): string {
  return JSON.stringify([publisher, id, via ?? null]);
}

/** Splits `results["publisher", "id", null].feed_digest`. The parts may hold any text, so JSON reads them. */
export function parseIdentity(name: string): IdentityClaim | undefined {
  const [, bracket = '', suffix = ''] = /^results(\[.*\])(\.\w+| \(duplicate \d+\))?$/s.exec(name) ?? [];
  const parts = bracket ? asList(tryParseJson(bracket)) : [];
  const [publisher, id, via] = parts;
  const isIdentity =
    typeof publisher === 'string' && typeof id === 'string' && (via === null || typeof via === 'string');
  return isIdentity && parts.length === 3 ? { publisher, id, via, suffix } : undefined;
}

export function isDuplicateClaim(identity: IdentityClaim | undefined): boolean {
  return identity?.suffix.startsWith(' ') ?? false;
}

export function isFeedClaim(name: string): boolean {
  return /^feeds\/.+\.json$/s.test(name);
}

export function isKnownClaim(name: string): boolean {
  if (FIELD_CLAIMS.has(name) || name === 'results' || isFeedClaim(name)) return true;
  const identity = parseIdentity(name);
  return identity?.suffix === '' || identity?.suffix === '.feed_digest' || isDuplicateClaim(identity);
}

export function isCompared({ status }: { status?: unknown }): boolean {
  return status === 'verified' || status === 'mismatch';
}

/** The result that a list of claims adds up to. */
export function computeResult(claims: readonly { status?: unknown }[]): 'verified' | 'partial' | 'mismatch' {
  const has = (status: string): boolean => claims.some((claim) => claim.status === status);
  if (has('mismatch')) return 'mismatch';
  return has('verified') && !has('not-checked') ? 'verified' : 'partial';
}
