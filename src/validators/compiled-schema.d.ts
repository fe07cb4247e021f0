declare module '*?ajv' {
  const check: import('../model/rule.ts').SchemaCheck;
  export default check;
}
