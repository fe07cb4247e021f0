import { expect } from 'vitest';

// Vitest compares bytes as it does the keys of an object, which takes seconds for a few thousand.
expect.addEqualityTesters([
  (a, b) =>
    a instanceof Uint8Array && a.constructor === b?.constructor ? Buffer.compare(a, b) === 0 : undefined,
]);
