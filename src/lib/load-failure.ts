import { reasonOf } from './words.ts';

export const LOAD_ADVICE =
  'Check the connection. If another tab took an update of Tallyglass, save your work and reload.';

/** Browsers have no error type for a script that did not arrive, and each words it in its own way. */
export function explainFailure(error: unknown): string {
  const reason = reasonOf(error);
  return /dynamically imported module|module script failed/.test(reason)
    ? `A part of Tallyglass could not be loaded. ${LOAD_ADVICE}`
    : reason;
}
