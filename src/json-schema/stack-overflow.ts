/** A stack overflow is a `RangeError`, except in Firefox, where it is an `InternalError`. */
export const isStackOverflow = (error: unknown): boolean =>
  /^(Range|Internal)Error$/.test((error as Error).name);
