import { ctrf, eslint, junit, mochawesome, playwright, sarif, vitest } from './everyday-reports.ts';
import { signed } from './signing.ts';
import { edited, example } from './support.ts';

export const SECRET = 'S3CRET';
const json = JSON.stringify;

export const review = {
  ...example('review'),
  account: SECRET,
  proof: SECRET,
  signedResponses: [{ body: SECRET, [SECRET]: 1 }],
};
const bundle = edited(example('bundle'), {
  '/rider/profile_id': SECRET,
  '/ride_profile/volume': SECRET,
  '/bike/instance/frame_number': SECRET,
  '/compatibility/breakdown/1/note': SECRET,
});
const snapshot = edited(example('snapshot'), {
  '/payload/steps/5/error': SECRET,
  '/payload/steps/5/target': `me@${SECRET}`,
  '/payload/steps/7': { subvolume: '', step: 'gfs', target: 'attic', success: false, error: SECRET },
});
const withTarget = (target) => edited(example('snapshot'), { '/payload/steps/5/target': target });
const profile = (members) => ({ spec_version: '0.1.0', profile_id: 'p-1', ...members });
const plainReview = { tool: 't', rating: 1, outcome: 'success' };
const lastRun = (stage, error) => ({
  duration: 9,
  stages: [{ subvolume: '/', stage: 'ship', target: 'attic', status: 'failed', ...stage }],
  error,
});

/** Each private shape by itself, as a document of its kind or another that its producer writes. */
const SHAPES = {
  'a review’s account': { ...plainReview, account: SECRET },
  'a review’s proof': { ...plainReview, proof: SECRET },
  'a review’s signed responses': { ...plainReview, signedResponses: [{ status: SECRET }] },
  'a Bundle’s rider': edited(example('bundle'), { '/rider/intent': SECRET }),
  'a Bundle’s ride profile': edited(example('bundle'), { '/ride_profile/profile_id': SECRET }),
  'a Bundle’s frame': edited(example('bundle'), { '/bike/instance': { serial: SECRET } }),
  'a Bundle’s note': { spec_version: '0.1.0', compatibility: bundle.compatibility },
  'a rider’s body': profile({ body: { height_cm: SECRET } }),
  'a rider’s physiology': profile({ physiology: { ftp_w: SECRET } }),
  'a ride profile': profile({ rider_ref: 'r-1', pace: { avg_speed_kmh: SECRET } }),
  'a ride profile with only new members': profile({ commute: SECRET }),
  'a bike’s instance': profile({ category: 'road', instance: { odometer_km: SECRET } }),
  'a frame number': { frame_number: SECRET },
  'a ship error': edited(example('snapshot'), { '/payload/steps/5/error': SECRET }),
  'a target with a host and a path': withTarget(`${SECRET}.example.net:backups`),
  'a target with a host and a port': withTarget(`${SECRET}.example.net:22`),
  'a target that is a network share': withTarget(`//${SECRET}/share`),
  'a target with a bare host and a path': withTarget(`${SECRET}:backups`),
  'a target that is a host': withTarget(`${SECRET}.example.net`),
  'a target with an IPv6 address': withTarget(`[2001:db8::7]:${SECRET}`),
  'a stage’s error in last-run.json': lastRun({ error: SECRET }),
  'a stage’s target in last-run.json': lastRun({ target: `${SECRET}.example.net:a` }),
  'the root error of last-run.json': lastRun({ error: 'x' }, SECRET),
};

const respelt = (value, spell) => json(value).replace(/"(\w+)":/g, (_, key) => `"${spell(key)}":`);

/** The ways in which a private shape turns up where no schema expects it. */
const DISGUISES = {
  alone: (value) => value,
  'inside other JSON': (value) => ({ items: [{ value }] }),
  'inside a string': (value) => ({ status: 200, text: json(value) }),
  'inside a string that is cut short, in a list': (value) => ({
    lines: [`sent ${json(value).slice(0, -1)}`],
  }),
  'inside a string in a string': (value) => json(json(value, null, 2)),
  'as Python prints it': (value) => ({ repr: json(value).replaceAll('"', "'") }),
  'in capitals': (value) => respelt(value, (key) => key.toUpperCase()),
  'in PascalCase': (value) =>
    respelt(value, (key) => key.replace(/(?:^|_)(.)/g, (_, first) => first.toUpperCase())),
  'in kebab-case': (value) => respelt(value, (key) => key.replace(/_|(?=[A-Z])/g, '-').toLowerCase()),
  'under a repeated key': (value) => `{"a": ${json(value)}, "a": 1}`,
  'in a valid result’s extensions': (value) => ({
    ...example('compatibility'),
    extensions: { 'com.example.a': value },
  }),
  'under a valid run’s unknown key': (value) =>
    edited(example('manifest'), { '/payload/targets/0/extra': value }),
  'in a valid review’s evidence': (value) => ({ ...plainReview, evidence: [value] }),
  'in a receipt': (value) => edited(example('receipt'), { '/results/0/extra': value }),
};

export const PLANTED = {
  ...Object.fromEntries(
    Object.entries(SHAPES).flatMap(([shape, value]) =>
      Object.entries(DISGUISES).map(([disguise, wrap]) => [`${shape}, ${disguise}`, wrap(value)]),
    ),
  ),
  'a review': review,
  'an invalid review': { ...review, account: [SECRET], proof: { SECRET }, signedResponses: SECRET },
  'a review with a repeated key': json(review).replace(
    /}$/,
    `,"\\u0061ccount":"x","signedResponses":[{"${SECRET}":1,"${SECRET}":2}]}`,
  ),
  'an unrecognised review': { ...review, rating: undefined, outcome: undefined },
  'a review inside other JSON': { items: [{ review }] },
  'a review in a log': `Title\n${json(review, null, 2)}\ndone ${SECRET}`,
  'a review in UTF-16': Buffer.from(`\ufeff${json(review)}`, 'utf16le'),
  'a signed review': signed(json(review)),
  'a signed review with a repeated body': json(signed(json(review))).replace(
    /}$/,
    `,"body":${json(json({ tool: 't', rating: 1, outcome: 'success' }))}}`,
  ),
  'a signed review with a broken body': signed(json(review).slice(0, -1)),
  'a body without its signature': { body: json(review) },
  'a body without its opening brace': signed(json(review).slice(1)),
  'a body encoded twice': signed(json(json(review))),
  'a review as a string': json(json(review)),
  'a review in a log message': { lines: [`sent ${json(review)}`] },
  'a review with misspelt keys': { tool: 't', rating: 1, Account: SECRET, signed_responses: [SECRET] },
  'a hidden object with a repeated key': `{"tool":"t","rating":1,"x":{"account":{"${SECRET}":1,"${SECRET}":2}},"x":1}`,
  'a step of an unknown word with a target': edited(snapshot, { '/payload/steps/5/step': 'mirror' }),
  'a Bundle': bundle,
  'a Bundle without a score': { ...bundle, compatibility: undefined },
  'a Bundle with a list of scores': { ...bundle, compatibility: [bundle.compatibility] },
  'a Bundle with a repeated bike': json(bundle).replace(/}$/, ',"bike":{}}'),
  'a snapshot': snapshot,
  'a snapshot of an unknown kind': { ...snapshot, kind: 'snapshot.other' },
  'a snapshot under the wrong kind': { ...snapshot, kind: 'overlay.compare' },
  'a snapshot’s payload alone': snapshot.payload,
  'a step with a repeated word': json(snapshot).replace(`"error":"${SECRET}"`, '$&,"step":"create"'),
  'a snapshot with a repeated payload': json(snapshot).replace(/}$/, ',"payload":{}}'),
  'a Bundle with a capital Rider': { ...example('bundle'), rider: undefined, Rider: { body: SECRET } },
  'a Bundle with a list of bikes': { ...example('bundle'), bikes: [{ instance: { serial: SECRET } }] },
  'a review with a slip in a key': { ...plainReview, acount: SECRET },
  'a review whose agent has an account': { ...plainReview, agent: { account: SECRET } },
  'a respelt and hidden object with a repeated key': `{"tool":"t","rating":1,"x":{"Account":{"${SECRET}":1,"${SECRET}":2}},"x":1}`,
  'a wrapper with a repeated private key': json(signed(json(plainReview))).replace(
    /}$/,
    `,"account":{"${SECRET}":1,"${SECRET}":2}}`,
  ),
  'Playwright’s settings and attachments': playwright(
    {
      webServer: { env: { TOKEN: SECRET } },
      argv: [SECRET],
      metadata: { token: SECRET, gitCommit: { hash: 'c0ffee1', subject: SECRET } },
      projects: [{ metadata: { token: SECRET }, use: { password: SECRET } }],
      reporter: [['json', { key: SECRET }]],
    },
    { attachments: [{ name: 'log', body: SECRET }] },
  ),
  'JUnit’s properties': junit(
    'Cart',
    { pays: 'F' },
    `<properties><property name="a" value="${SECRET}"/></properties>`,
  ),
  'TRX’s settings and properties': `<TestRun><TestSettings name="${SECRET}"/><TestRunConfiguration name="${SECRET}"/><TestDefinitions><UnitTest><Properties><Property><Value>${SECRET}</Value></Property></Properties></UnitTest></TestDefinitions></TestRun>`,
  'NUnit’s command line, environment, settings and properties': `<test-run><command-line>${SECRET}</command-line><test-suite name="Shop" result="Passed"><environment user="${SECRET}"/><settings><setting value="${SECRET}"/></settings><properties><property value="${SECRET}"/></properties></test-suite></test-run>`,
  'xUnit.net’s traits and attachments': `<assemblies><assembly><collection><test name="pays" result="Pass"><traits><trait value="${SECRET}"/></traits><attachments><attachment>${SECRET}</attachment></attachments></test></collection></assembly></assemblies>`,
  'Cucumber’s attachments': [
    {
      uri: 'cart.feature',
      elements: [{ name: 'pays', steps: [{ result: { status: 'passed' }, embeddings: [{ data: SECRET }] }] }],
    },
  ],
  'another kind’s field in an event of Go’s': `{"Action":"start","Package":"cart"}\n{"Action":"pass","Package":"cart","account":"${SECRET}"}`,
  'CTRF’s attachments': ctrf({ screenshot: SECRET, attachments: [{ body: SECRET }] }),
  'Jest’s coverage': edited(vitest({ 'a.js adds': 'P' }), {
    '/coverageMap': { [SECRET]: 1 },
    '/testResults/0/coverage': { [SECRET]: 1 },
  }),
  'mochawesome’s code': mochawesome({ code: SECRET }),
  'an image in mochawesome’s context': mochawesome({ context: json(`data:image/png;base64,${SECRET}`) }),
  'another kind’s field in a test report': ctrf({ labels: { account: SECRET } }),
  'ESLint’s sources and fixes': eslint(
    { 'a.js': ['no-var'] },
    {
      file: { source: SECRET, output: SECRET },
      message: { fix: { text: SECRET }, suggestions: [{ desc: SECRET }] },
    },
  ),
  'SARIF’s sources, invocation and requests': sarif(['a.js no-var'], {
    artifacts: [{ contents: { text: SECRET } }],
    invocations: [{ commandLine: SECRET, arguments: [SECRET], environmentVariables: { TOKEN: SECRET } }],
    webRequests: [SECRET],
    webResponses: [SECRET],
    result: {
      fixes: [SECRET],
      properties: { secret: SECRET },
      webRequest: { target: SECRET },
      webResponse: { body: SECRET },
      locations: [{ physicalLocation: { region: { snippet: { text: SECRET } } } }],
    },
  }),
  'unreadable text': json(review).slice(0, -1),
};
