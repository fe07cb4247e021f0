import type { Examples } from '../../model/kind.ts';

export default {
  producer: 'bentoo',
  examples: [
    { file: 'compare.json', title: 'Overlay comparison', about: 'Which packages can go?' },
    { file: 'check.json', title: 'Autoupdate check', about: 'Which bumps are proved?' },
    { file: 'snapshot.json', title: 'Snapshot run', about: 'Which step failed?' },
    { file: 'manifest.json', title: 'Manifest regeneration', about: 'Which fetch broke?' },
    { file: 'validate.json', title: 'Overlay validation', about: 'Which gate failed?' },
    { file: 'faults.json', title: 'Planted faults', about: 'A run that contradicts itself' },
  ],
} satisfies Examples;
