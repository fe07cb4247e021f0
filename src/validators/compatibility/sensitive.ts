import type { SensitiveField } from '../../privacy/matcher.ts';

export const compatibilityFields: SensitiveField[] = [
  { id: 'rider', label: 'the rider’s body data', privacy: 'private', path: '/rider' },
  { id: 'ride-profile', label: 'the ride profile', privacy: 'private', path: '/ride_profile' },
  {
    id: 'bike-instance',
    label: 'the bike’s frame number',
    privacy: 'private',
    path: '/bike/instance',
    strayUnder: 'bike',
  },
  {
    id: 'bundle-notes',
    label: 'breakdown notes, which quote body measurements',
    privacy: 'private',
    path: '/compatibility/breakdown/*/note',
    strayUnder: 'compatibility',
  },
  { id: 'breakdown-notes', label: 'breakdown notes', privacy: 'verbatim', path: '/breakdown/*/note' },
];
