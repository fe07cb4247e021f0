// What tools/ajv-plugin.ts makes of an import. A pattern may have only one `*`, so each `?ajv=name` in use needs:
// declare module '*?ajv=name' { export { default } from '*?ajv'; }
declare module '*?ajv' {
  const check: import('../json-schema/check.ts').SchemaCheck;
  export default check;
}
