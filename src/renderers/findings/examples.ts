import type { Examples } from '../../model/kind.ts';

export default {
  producer: 'Linters and scanners',
  order: 2,
  isGeneral: true,
  examples: [{ files: ['scan.sarif'], title: 'Scan', about: 'Which rule, in which file?' }],
} satisfies Examples;
