/** The layers of `src/`, lowest first. Each imports only from those before it. */
const LAYERS = [
  'lib/**',
  'json-schema/**',
  'model/**',
  'intake/**',
  'privacy/**',
  'validators/**',
  'formats/**',
  'renderers/**',
  'custom-kind/**',
  'inspection/**',
  'history/**',
  'tables/**',
  'views/**',
  'sharing/**',
  'kinds.ts',
  'worker/**',
  'library/**',
  'cli/**',
  'components/**',
];

/** Imports that only some layers may have, wherever they stand in that order. */
const RESERVED = [
  {
    group: ['**/validators/*/**', '**/renderers/*/**', '!**/renderers/shape/**', '**/custom-kind/**'],
    layers: ['validators/**', 'renderers/**', 'custom-kind/**', 'kinds.ts'],
  },
  // Only formats/list.ts imports a format, so that nothing else depends on one or pulls it into the first load.
  { group: ['**/formats/*/**'], layers: [] },
  { group: ['**/kinds.ts'], layers: ['worker/**', 'library/**', 'cli/**'] },
  { group: ['**/worker/**'], layers: ['worker/**', 'components/**'] },
  { group: ['**/library/**', '**/cli/**', 'node:*'], layers: ['library/**', 'cli/**'] },
  { group: ['react*', '@tanstack/*'], layers: ['components/**'] },
];

const layerRules = LAYERS.map((layer, index) => {
  const higher = LAYERS.slice(index + 1).map((other) => ({ group: [`**/${other}`] }));
  const reserved = RESERVED.filter(({ layers }) => !layers.includes(layer)).map(({ group }) => ({ group }));
  return {
    files: [`src/${layer}`],
    rules: { 'no-restricted-imports': ['error', { patterns: [...higher, ...reserved] }] },
  };
});

export default {
  ignorePatterns: ['src/formats/fixtures'],
  plugins: ['typescript', 'unicorn', 'oxc', 'import', 'react', 'jsx-a11y'],
  categories: { correctness: 'error' },
  rules: {
    eqeqeq: 'error',
    'no-eval': 'error',
    'no-shadow': 'error',
    'max-lines': ['error', { max: 320 }],
    // The type checker knows what `?worker` exports, and this rule does not.
    'import/default': 'off',
    'import/no-cycle': ['error', { ignoreTypes: false }],
    'react/no-danger': 'error',
    'react/rules-of-hooks': 'error',
    'typescript/no-explicit-any': 'error',
    'typescript/no-non-null-assertion': 'error',
    'typescript/no-misused-promises': 'error',
    'typescript/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    // A virtualised table is made of grids, which table elements cannot be.
    'jsx-a11y/prefer-tag-over-role': 'off',
    // What scrolls must take the focus, and labels come from components. The browser tests check both with axe.
    'jsx-a11y/no-noninteractive-tabindex': 'off',
    'jsx-a11y/control-has-associated-label': 'off',
  },
  overrides: [
    {
      // The pipeline runs in the worker, the command and the tests alike, and the app's state in tests too.
      files: ['src/**/*.ts'],
      rules: {
        'no-restricted-globals': [
          'error',
          'window',
          'document',
          'location',
          'history',
          'localStorage',
          'fetch',
        ],
      },
    },
    { files: ['src/components/{app,controls,source}/**'], rules: { 'no-restricted-globals': 'off' } },
    ...layerRules,
    {
      // Tests have no annotations, so rules that judge by type would only guess.
      files: ['**/*.test.ts', '**/cases.ts', 'test/**', 'e2e/**', 'bench/**'],
      rules: {
        'no-restricted-globals': 'off',
        'no-restricted-imports': 'off',
        'react/rules-of-hooks': 'off',
        'typescript/require-array-sort-compare': 'off',
        'typescript/restrict-template-expressions': 'off',
        'typescript/no-base-to-string': 'off',
        'typescript/no-misused-promises': 'off',
        'typescript/await-thenable': 'off',
      },
    },
  ],
};
