import { compareKeys } from './natural-order.ts';

/** A JSON number as its sign, its significant digits and the power of ten just above the first of them. */
function parseDecimal(literal: string): { sign: number; digits: string; magnitude: number } {
  const [, minus, whole = '', fraction = '', exponent = '0'] =
    /^(-)?(\d+)(?:\.(\d+))?(?:e(.+))?$/i.exec(literal) ?? [];
  const digits = (whole + fraction).replace(/^0+/, '');
  let length = digits.length;
  while (digits[length - 1] === '0') length--;
  if (length === 0) return { sign: 0, digits: '', magnitude: 0 };
  return {
    sign: minus ? -1 : 1,
    digits: digits.slice(0, length),
    magnitude: Number(exponent) - fraction.length + digits.length,
  };
}

/** Compares two JSON numbers by their digits, so it can order numbers that round to the same double. */
export function compareDecimals(first: string, second: string): number {
  const [a, b] = [parseDecimal(first), parseDecimal(second)];
  if (a.sign !== b.sign) return a.sign - b.sign;
  return a.sign * (a.magnitude - b.magnitude || compareKeys(a.digits, b.digits));
}
