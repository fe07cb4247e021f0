import { asText } from '../../lib/json.ts';
import type { MemberInContext, SensitiveField } from '../../model/sensitive.ts';
import { COMPARE_LISTS } from './compare/listing.ts';
import { mayNameHost } from './snapshot/addresses.ts';

// An export has `steps`, each with its `step`. bentoo's own last-run.json has `stages`, each with its `stage`.

/** The names, such as `create` or `ship`, of the step that a member belongs to. */
const getStepNames = (member: MemberInContext): unknown[] => member.siblings('step', 'stage');

function isInStep(member: MemberInContext): boolean {
  return (
    member.siblings('subvolume').length > 0 || getStepNames(member).some((name) => isRemoteStepName(name))
  );
}

const isRemoteStepName = (name: unknown): boolean =>
  typeof name === 'string' && /^\s*(ship|gfs)\s*$/i.test(name);

/** A step that has a target, or no readable name, may be a ship step under another name. */
function isInRemoteStep(member: MemberInContext): boolean {
  const names = getStepNames(member);
  const isReadable = names.length > 0 && names.every((name) => asText(name).trim() !== '');
  if (names.length === 0 && !isInStep(member)) return false;
  return (
    names.some(isRemoteStepName) ||
    member.siblings('target').some(Boolean) ||
    (!isReadable && isInStep(member))
  );
}

const remoteError = {
  id: 'ship-error',
  label: 'errors of ship and gfs steps, which can name the backup host',
  privacy: 'private',
  key: 'error',
  keepsKey: true,
  // The user opens a failed run to see these errors.
  needsNoMask: true,
} as const;

const verbatim = (id: string, label: string, path: string): SensitiveField => ({
  id,
  label,
  privacy: 'verbatim',
  path,
});

export const runFields: SensitiveField[] = [
  { ...remoteError, path: '/payload/steps/*/error', applies: isInRemoteStep },
  // The root error of last-run.json repeats those of its stages.
  {
    ...remoteError,
    applies: (error) => error.siblings('stages').some((stages) => typeof stages === 'object'),
  },
  {
    id: 'target-address',
    label: 'targets that are addresses or host names',
    privacy: 'private',
    path: '/payload/steps/*/target',
    key: 'target',
    applies: (target) =>
      (isInStep(target) || getStepNames(target).length > 0) &&
      mayNameHost(asText(target.value) || JSON.stringify(target.value)),
    keepsKey: true,
  },
  {
    ...verbatim('step-error', 'errors of other steps', '/payload/steps/*/error'),
    key: 'error',
    applies: isInStep,
  },
  verbatim('scan-error', 'scan errors', '/payload/scanned/*/error'),
  verbatim('scan-error', 'scan errors', '/scanned/*/error'),
  verbatim('target-error', 'errors of targets', '/payload/targets/*/error'),
  verbatim('target-output', 'command output', '/payload/targets/*/output'),
  ...COMPARE_LISTS.map((list) => verbatim('package-error', 'errors of packages', `/payload/${list}/*/error`)),
];
