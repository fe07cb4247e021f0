import type { Examples } from '../../model/kind.ts';

export default {
  producer: 'bentoo',
  order: 7,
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
} satisfies Examples;
