import { expect, test } from 'vitest';
import { CREDENTIAL_SHAPES } from '../../test/credentials.ts';
import { maskCredentials, maskCredentialsUnderKey } from './credentials.ts';
import { createTextMask } from './private-texts.ts';

const SECRET = 'Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7';

test.each(Object.entries(CREDENTIAL_SHAPES))('%s is masked, and only once', (_, write) => {
  const masked = maskCredentials(write(SECRET));
  expect(masked).not.toContain('Zq7');
  expect(maskCredentials(masked)).toBe(masked);
});

test.each([
  ['https://ci:hunter2@git.example/a', 'https://ci:[removed]@git.example/a'],
  ['is “https://ci:hunte…”', 'is “https://ci:[removed]…”'],
  ['login(password=hunter2, user=a)', 'login(password=[removed], user=a)'],
  ['{"token": "a\\"b", "id": "7"}', '{"token": "[removed]", "id": "7"}'],
  ['{"token": "", "secret": "a b"}', '{"token": "", "secret": "[removed]"}'],
  ['db:\n  password: swordfish\n  port: 1', 'db:\n  password: [removed]\n  port: 1'],
  ['Authorization: Bearer swordfish', 'Authorization: Bearer [removed]'],
  ['{"password": "Summer(2024"}', '{"password": "[removed]"}'],
  ['PASSWORD=!@#$%^&* a', 'PASSWORD=[removed] a'],
  ['?password=a&b&page=2', '?password=[removed]&page=2'],
  ['password=mypassword', 'password=[removed]'],
  ['API key:   swordfish', 'API key:   [removed]'],
  ['PASSWORD=123456', 'PASSWORD=[removed]'],
])('%j keeps all but its credential', (text, expected) => {
  expect(maskCredentials(text)).toBe(expected);
});

test.each([
  'http://localhost:3000/?email=a@example.com',
  'http://localhost:3000?email=a@example.com',
  'ssh://git@example.com:22/a.git',
  'at file:///app/node_modules/@scope/a.js:3:1',
  'rejects a Bearer authentication that has expired',
  "SyntaxError: Unexpected token: 'else'",
  "Unexpected token: '}'",
  "Unrecognized token: 'foo'",
  'expected token to be defined',
  "getByLabel('Password:').fill('x')",
  '- textbox "Password" [ref=e4]\n- textbox "User" [ref=e5]: annabel',
  "getByLabel('Password').fill(password); getByLabel('User').fill('annabel')",
  '- waiting for getByLabel(\'User\')\n  - locator resolved to <input value="annabel"/>\n  - fill("annabel")',
  "expected 'Password: ' to equal 'Name: '",
  '"?token=" + token + "&page=2"',
  'login(user=user, password=password, token=self.token)',
  'def login(token: Optional[str]):',
  '"token": Any<String>,',
  "token=<MagicMock id='1'>",
  'failed to fetch token: 401 Unauthorized',
  'failed to parse token: EOF',
  'test_token: AssertionError',
  'TestRefreshToken: auth_test.go:12: no user',
  'Authorization: Bearer token is missing',
  '{"password": ["can\'t be blank"]}',
  'the --token option is required',
  '"jsonwebtoken": "^8.5.1"',
  'PWD=/home/ci/shop',
  'http://localhost:5173/@vite/client',
  'password: must not be empty',
  'expected -----BEGIN PRIVATE KEY----- at the start',
  'tests/test_auth.py::test_token::refresh',
  'src/token:12:5',
  'Shop, Version=1.0.0.0, PublicKeyToken=b03f5f7f11d50a3a',
  'assert token == expected',
  'const token = await getToken();',
  'token=get_token(user)',
  'token => token.trim()',
  'def login(password: str, token=None):',
  'GITHUB_TOKEN=${{ secrets.GITHUB_TOKEN }} NPM_TOKEN=$NPM_TOKEN API_KEY=***',
  '{"token": 512, "tokens": "many"}',
  'npm_config_registry task-0123456789abcdefghijklmn',
  '\u001b[31mtoken\u001b[39m',
])('%j is harmless', (text) => {
  expect(maskCredentials(text)).toBe(text);
});

test('a text is a credential as a whole under such a key', () => {
  const keys = ['password', 'apiKey', '@secret', 'GH_TOKEN', 'Authorization', 'tokens', 'token_type', 'key'];
  expect(keys.filter((key) => maskCredentialsUnderKey('a b', key) === 'a b')).toEqual(keys.slice(-3));
  expect(['', '***', 'required'].map((text) => maskCredentialsUnderKey(text, 'token'))).toEqual([
    '',
    '***',
    'required',
  ]);
});

test('a private text is masked wherever it stands, the longest first, but not inside a word', () => {
  const mask = createTextMask(['media', 'media@example.com']);
  expect(mask('media@example.com owns media_2, not immediate')).toBe(
    '[removed 2] owns [removed 1]_2, not immediate',
  );
});

test('a colour code inside a key hides no credential, wherever a long text is cut for the search', () => {
  for (let length = 49_985; length <= 50_000; length++) {
    const before = '.'.repeat(length);
    expect(maskCredentials(`${before}pass\x1b[1;32mword=hunter2x9`).slice(length)).toBe('password=[removed]');
  }
});
