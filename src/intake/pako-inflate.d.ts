// This entry leaves out the compressor, but comes without types.
declare module 'pako/browser/inflate' {
  export { Inflate } from 'pako';
}
