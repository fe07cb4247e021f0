import { isOneOf } from '../lib/lists.ts';

/** How grave a finding is. The worst comes first, and by default only that fails. */
export const LEVELS = ['error', 'warning', 'note'] as const;
export type Level = (typeof LEVELS)[number];

export const parseLevel = (value: unknown): Level | undefined => (isOneOf(LEVELS, value) ? value : undefined);
