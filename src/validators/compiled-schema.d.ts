// The modules that tools/ajv-plugin.ts makes. A pattern may have only one `*`, so each `?ajv=name` is declared.
declare module '*?ajv' {
  const check: import('../json-schema/check.ts').SchemaCheck;
  export default check;
}
declare module '*?ajv=progress' {
  export { default } from '*?ajv';
}
