import { isOneOf } from '../lib/lists.ts';

/** The levels of a finding, the worst first. By default only `error` fails. */
export const LEVELS = ['error', 'warning', 'note'] as const;
export type Level = (typeof LEVELS)[number];

export const parseLevel = (value: unknown): Level | undefined => (isOneOf(LEVELS, value) ? value : undefined);
