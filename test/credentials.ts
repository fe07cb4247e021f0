/** A credential of each shape, made of a secret of 24 letters and digits. */
export const CREDENTIAL_SHAPES = {
  'a password in a URL': (secret) => `could not reach postgres://app:${secret}@db:5432/shop`,
  'a password with an @ in a URL': (secret) => `redis://:p@${secret}@cache/0`,
  'an Authorization header': (secret) => `{'Authorization': 'Basic ${secret}=='}`,
  'a bearer token': (secret) => `sent Bearer ${secret} twice`,
  'a private key': (secret) =>
    `-----BEGIN RSA PRIVATE KEY-----\n${secret}\n${secret}\n-----END RSA PRIVATE KEY-----`,
  'a private key that is cut short': (secret) => `key -----BEGIN PRIVATE KEY-----\\n${secret}`,
  'a JSON Web Token': (secret) => `got eyJhbGciOiJub25lIn0.eyJ${secret}.${secret}`,
  'a GitHub token': (secret) => `remote: ghp_${secret} is revoked`,
  'a token in colour': (secret) => `got \u001b[31mglpat-\u001b[7m${secret}\u001b[39m`,
  'a variable': (secret) => `env API_KEY=${secret} LANG=C`,
  'a query parameter': (secret) => `GET /v1?access_token=${secret}&page=2`,
  'a quoted value': (secret) => `Possible hardcoded password: '${secret} "x" ${secret}'`,
  'an assignment': (secret) => `os.environ["DB_PASSWORD"] = "a'${secret}"`,
  'JSON in a text': (secret) => JSON.stringify(JSON.stringify({ user: 'a', clientSecret: secret })),
  'a header': (secret) => `X-Api-Key: ${secret}\nAccept: */*`,
};
