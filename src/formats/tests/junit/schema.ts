/** JUnit requires nothing of an element. */
export const schema = {};
