/** A stack overflow is a `RangeError`, except in Firefox, where it is an `InternalError`. */
export const isFullStack = (error: unknown): boolean => /^(Range|Internal)Error$/.test((error as Error).name);
