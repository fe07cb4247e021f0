/** CTest writes a test that it could not start as skipped, with this message. */
export const NO_EXECUTABLE = 'Unable to find executable';
