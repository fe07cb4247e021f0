const IPV4 = /(?<![\d.])(?:\d{1,3}\.){3}\d{1,3}(?!\d|\.\d)/;
/** Eight groups, or fewer with `::` among them. */
const IPV6 =
  /(?<!\w)(?:(?:[\da-f]{1,4}:){7}[\da-f]{1,4}|(?:[\da-f]{1,4}:){1,7}:(?:[\da-f]{1,4})?|(?<!:)::[\da-f]{1,4})(?!\w)/i;
/** The last label of a host name starts with a letter, which that of a version such as `restic-0.17` does not. */
const DOTTED_HOST = /[\p{L}\d]\.\p{L}[\p{L}\d-]*/u;
const DOTTED_HOST_BEFORE_COLON = new RegExp(`${DOTTED_HOST.source}\\.?:`, 'u');

export function isAddress(target: string): boolean {
  return [/@|:\//, IPV4, IPV6, DOTTED_HOST_BEFORE_COLON].some((pattern) => pattern.test(target));
}

/** A network share, or a host without dots before its path, as in `nas:backups`. */
const BARE_HOST = /^(?:[/\\]{2}|[\p{L}\d-]+:)\S/u;

/** Broader than `isAddress`: a legitimate target name can still give the host away. */
export function mayNameHost(target: string): boolean {
  return isAddress(target) || DOTTED_HOST.test(target) || BARE_HOST.test(target);
}
