// The queries that no first report needs, and that load when one of them is asked.

export * from './accept-queries.ts';
export * from './export-queries.ts';
export * from './selection-queries.ts';
