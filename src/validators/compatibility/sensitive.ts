import type { MemberInContext, SensitiveField } from '../../model/sensitive.ts';

const RIDER_KEYS = ['body', 'physiology', 'intent'];
const BIKE_KEYS = ['identity', 'instance', 'category', 'geometry'];
const RIDE_KEYS = ['rider_ref', 'derivation', 'volume', 'pace', 'terrain', 'surface_mix'];
const ID_KEYS = ['spec_version', 'profile_id', 'rider_ref'];

const hasSibling = (member: MemberInContext, ...keys: string[]): boolean =>
  member.siblings(...keys).length > 0;

/** No key names a profile's type, so a profile that is neither a rider's nor a bike's counts as a ride profile. */
function isInRideProfile(member: MemberInContext): boolean {
  if (hasSibling(member, ...RIDE_KEYS)) return true;
  return (
    hasSibling(member, 'spec_version') &&
    !hasSibling(member, ...RIDER_KEYS, ...BIKE_KEYS) &&
    !member.isUnder('bike')
  );
}

const rider = { id: 'rider', label: 'the rider’s body data', privacy: 'private' } as const;
const rides = { id: 'ride-profile', label: 'the ride profile', privacy: 'private' } as const;
const frame = { id: 'bike-instance', label: 'the bike’s frame number', privacy: 'private' } as const;

export const compatibilityFields: SensitiveField[] = [
  { ...rider, path: '/rider', key: 'rider' },
  { ...rider, key: 'physiology' },
  {
    ...rider,
    key: 'body',
    // Many other documents have a `body` too, so this applies only beside the keys of a profile.
    applies: (body) => hasSibling(body, 'profile_id', 'spec_version', 'physiology'),
  },
  { ...rides, path: '/ride_profile', key: 'ride_profile' },
  {
    ...rides,
    anyKeyBeside: 'profile_id',
    applies: (member) => !member.isNamed(...ID_KEYS) && isInRideProfile(member),
  },
  {
    ...frame,
    path: '/bike/instance',
    key: 'instance',
    applies: (instance) => instance.isUnder('bike') || hasSibling(instance, 'profile_id', 'spec_version'),
  },
  { ...frame, key: 'frame_number' },
  {
    id: 'bundle-notes',
    label: 'breakdown notes, which quote body measurements',
    privacy: 'private',
    path: '/compatibility/breakdown/*/note',
    key: 'note',
    applies: (note) =>
      note.isUnder('compatibility') && (note.isUnder('breakdown') || hasSibling(note, 'dimension')),
  },
  {
    id: 'breakdown-notes',
    label: 'breakdown notes',
    privacy: 'verbatim',
    path: '/breakdown/*/note',
    key: 'note',
    applies: (note) => note.isUnder('breakdown'),
  },
];
