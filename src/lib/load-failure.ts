import { getErrorMessage } from './words.ts';

export const LOAD_ADVICE =
  'Check the connection. If another tab took an update of Tallyglass, save your work and reload.';

/** An error's message, with advice if a script failed to load. Browsers tell that only by their wording. */
export function explainFailure(error: unknown): string {
  const reason = getErrorMessage(error);
  return /dynamically imported module|module script failed/.test(reason)
    ? `A part of Tallyglass could not be loaded. ${LOAD_ADVICE}`
    : reason;
}
