/** Firefox has an error class of its own for a full stack. */
export const isFullStack = (error: unknown): boolean => /^(Range|Internal)Error$/.test((error as Error).name);
