import { expect, test } from 'vitest';
import { newApp } from '../../../test/app.ts';
import { signed } from '../../../test/signing.ts';
import { reviewLine } from '../../../test/texts.ts';
import { parseCredentials } from './credentials.ts';

const { key, signature: sig } = signed('{}');
const wrap = (text, width, between = '\n') => text.match(new RegExp(`.{1,${width}}`, 'g')).join(between);
const headers = [`Anchor-Key: ${key}`, `Anchor-Signature: ${sig}`];

test.each([
  ['header lines', headers.join('\r\n')],
  ['curl’s arguments', `curl -H '${headers[0]}' \\\n  -H "${headers[1]}" https://example.com`],
  ['bare values', `${sig} ${key}`],
  ['headers that a terminal wrapped', headers.map((line) => wrap(line, 40, '\r\n')).join('\n')],
  ['a quoted mail', `> ${headers.map((line) => wrap(line, 72, '\n> ')).join('\n> ')}\n> Thanks`],
  ['a folded header', `${headers[0]}\nAnchor-Signature:\n  ${wrap(sig, 64, '\n  ')}\nDate: today`],
  ['values in backticks', `Anchor-Key: \`${key}\`\nAnchor-Signature: \`${sig}\`.`],
  ['headers in backticks', headers.map((line) => `\`${line}\``).join(' and ')],
  ['Markdown', `**Anchor-Key:** ${key}\n**Anchor-Signature:**\n\`\`\`text\n${wrap(sig, 64)}\n\`\`\``],
  ['zero-width spaces', `${key}\n${wrap(sig, 30, '\u200b')}`],
  ['prose', `The signature is ${wrap(sig, 64, ' ')} and the key is ${key}.`],
  ...[20, 43, 64, 76].map((width) => [
    `bare values wrapped at ${width}`,
    `${wrap(key, width)}\n${wrap(sig, width)}`,
  ]),
])('a key and a signature are read from %s', (_, text) => {
  expect(parseCredentials(text)).toEqual({ key, sig });
});

test('a value in prose may be wrapped anywhere', () => {
  const fixed = { key: 'k1-K'.repeat(11).slice(1), sig: 'S2_s9'.repeat(18).slice(4) };
  const broken = (value, at) => `${value.slice(0, at)}\n${value.slice(at)}`;
  for (let at = 1; at < 86; at++) {
    const text = `I got the signature ${broken(fixed.sig, at)} and the key is ${broken(fixed.key, at % 43)} as well`;
    expect(parseCredentials(text), text).toEqual(fixed);
  }
});

test('a signature that is cut short takes in nothing after it', () => {
  const cut = sig.slice(0, 70);
  expect(parseCredentials(`Anchor-Signature: ${cut}\n${headers[0]}`)).toEqual({ key, sig: cut });
});

test('a review verifies with a pasted signature that is wrapped and in backticks', async () => {
  const wrapper = signed(reviewLine);
  const app = newApp();
  await app.openFile(reviewLine);
  await app.openText(`Anchor-Key: \`${wrapper.key}\`\nAnchor-Signature: \`${wrap(wrapper.signature, 64)}\``);
  expect(app.shown().verdict).toBe('consistent');
  expect(JSON.stringify(app.getState().page.sections)).toMatch(/"(Valid|Verified)/i);
});
