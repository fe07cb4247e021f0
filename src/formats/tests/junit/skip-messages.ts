// The messages of `skipped` elements that decide a test's status. They stay when other messages are removed.

/** CTest writes a test that it could not start as skipped. */
export const isMissingExecutable = (message: unknown): boolean => message === 'Unable to find executable';

/** Catch2 writes both a skip and a failure for a test that is allowed to fail. */
export const isAllowedToFail = (message: unknown): boolean =>
  typeof message === 'string' && message.includes('!mayfail');
