import { example, exampleText, inspectAll } from './support.ts';

export const pretty = exampleText('faults');
export const minified = JSON.stringify(example('faults'));
export const reviewLine = JSON.stringify(example('review'));
export const verdicts = async (text) => (await inspectAll(text)).map(({ verdict }) => verdict);
export const prefixed = (text, prefixOf) =>
  text
    .split(/(?<=\n)/)
    .map((line, index) => prefixOf(index) + line)
    .join('');
export const stamped = (text, prefix = '') => text.replace(/^/gm, `${prefix}2026-05-04T10:11:12.1234567Z `);
