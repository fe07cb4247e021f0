/** What the start page says first. */
export const PITCH = [
  'Open a model-eol verification, a VeloPair compatibility result, an Anchor Terminal review or a bentoo run.',
  'Tallyglass recounts its totals, warns where it contradicts itself, and shows what failed.',
  'It does the same for test runs (Vitest, Jest, Playwright, Mocha, Go, .NET, RSpec, Cucumber, CTRF and JUnit XML),',
  'for scans (ESLint, SARIF and npm audit), and for your own reports.',
].join(' ');

/** A producer's examples for the start page. The files are in public/examples. */
interface Examples {
  producer: string;
  examples: readonly { files: readonly string[]; title: string; about: string }[];
}

export const EXAMPLES: readonly Examples[] = [
  {
    producer: 'model-eol',
    examples: [
      { files: ['verification.json'], title: 'Verification', about: 'Why is it partial?' },
      { files: ['receipt.json'], title: 'Eval receipt', about: 'That report’s evidence' },
    ],
  },
  {
    producer: 'VeloPair',
    examples: [
      { files: ['compatibility.json'], title: 'Compatibility result', about: 'Does the bike fit?' },
      { files: ['bundle.json'], title: 'Bundle', about: 'With private rider data' },
    ],
  },
  {
    producer: 'Anchor Terminal',
    examples: [{ files: ['review.json'], title: 'Tool review', about: 'How did it go?' }],
  },
  {
    producer: 'bentoo',
    examples: [
      {
        files: Array.from({ length: 14 }, (_, night) => `nights/2026-12-${night + 10}.json`),
        title: 'Fourteen nights',
        about: 'What broke, and since when?',
      },
      { files: ['compare.json'], title: 'Overlay comparison', about: 'Which packages can go?' },
      { files: ['check.json'], title: 'Autoupdate check', about: 'Which bumps are proved?' },
      { files: ['snapshot.json'], title: 'Snapshot run', about: 'Which step failed?' },
      { files: ['manifest.json'], title: 'Manifest regeneration', about: 'Which fetch broke?' },
      { files: ['validate.json'], title: 'Overlay validation', about: 'Which gate failed?' },
      { files: ['faults.json'], title: 'Planted faults', about: 'A run that contradicts itself' },
    ],
  },
  {
    producer: 'Test runners',
    examples: [
      { files: ['test-run.json'], title: 'Test run', about: 'Which test failed, and why?' },
      {
        files: ['main', 'pr'].flatMap((branch) => [
          `pull-request/${branch}/unit.json`,
          `pull-request/${branch}/lint.sarif`,
        ]),
        title: 'Pull request',
        about: 'What did it break?',
      },
    ],
  },
  {
    producer: 'Linters and scanners',
    examples: [{ files: ['scan.sarif'], title: 'Scan', about: 'Which rule, in which file?' }],
  },
  {
    producer: 'Any tool, with a schema',
    examples: [
      {
        files: ['own/link-check.json', 'own/link-check.schema.json'],
        title: 'Your own kind',
        about: 'Does the total match its rows?',
      },
    ],
  },
];
