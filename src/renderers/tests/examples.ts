import type { Examples } from '../../model/kind.ts';

export default {
  producer: 'Test runners',
  order: 1,
  isGeneral: true,
  examples: [{ files: ['test-run.json'], title: 'Test run', about: 'Which test failed, and why?' }],
} satisfies Examples;
