/** Statuses, types, and the usual keys of reports and schemas. Hiding one would protect nothing, and break much. */
const COMMON_WORDS = new Set(
  `true false yes no ok null nil none undefined unknown empty default other
  pass passed fail failed failure success succeeded error errored warning skipped pending flaky
  valid invalid expired missing required optional present enabled disabled active inactive redacted hidden
  str string number integer boolean object array items properties pattern format const description schema draft
  title status state result results message value total count private subjects`.split(/\s+/),
);

export const isCommonWord = (text: string): boolean =>
  text.length < 12 && COMMON_WORDS.has(text.toLowerCase());
