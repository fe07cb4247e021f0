declare module '*?ajv' {
  const check: import('../json-schema/check.ts').SchemaCheck;
  export default check;
}
