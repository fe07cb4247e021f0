import { asText, type JsonObject } from '../../lib/json.ts';
import type { SensitiveField } from '../../privacy/matcher.ts';
import { COMPARE_LISTS } from './compare/listing.ts';
import { isAddress } from './snapshot/steps.ts';

const isStep = (holder: JsonObject): boolean => 'step' in holder || 'subvolume' in holder;

/** A step that has a target, or no readable word, may be a ship step under another name. */
function reachesRemote(step: JsonObject): boolean {
  const word = step['step'];
  if (typeof word !== 'string') return isStep(step);
  return /^\s*(ship|gfs|)\s*$/i.test(word) || Boolean(step['target']);
}

const verbatim = (id: string, label: string, path: string): SensitiveField => ({
  id,
  label,
  privacy: 'verbatim',
  path,
});

export const runFields: SensitiveField[] = [
  {
    id: 'ship-error',
    label: 'errors of ship and gfs steps, which can name the backup host',
    privacy: 'private',
    path: '/payload/steps/*/error',
    applies: (_, step) => reachesRemote(step),
    keepsKey: true,
    // These errors are what the page is for.
    shownOnPage: true,
  },
  {
    id: 'target-address',
    label: 'targets that are addresses',
    privacy: 'private',
    path: '/payload/steps/*/target',
    applies: (target, step) => isStep(step) && isAddress(asText(target) || JSON.stringify(target)),
    keepsKey: true,
  },
  verbatim('step-error', 'errors of other steps', '/payload/steps/*/error'),
  verbatim('scan-error', 'scan errors', '/payload/scanned/*/error'),
  verbatim('scan-error', 'scan errors', '/scanned/*/error'),
  verbatim('target-error', 'errors of targets', '/payload/targets/*/error'),
  verbatim('target-output', 'command output', '/payload/targets/*/output'),
  ...COMPARE_LISTS.map((list) => verbatim('package-error', 'errors of packages', `/payload/${list}/*/error`)),
];
