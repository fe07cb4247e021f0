import type { Examples } from '../../model/kind.ts';

export default {
  producer: 'Anchor Terminal',
  examples: [{ files: ['review.json'], title: 'Tool review', about: 'How did it go?' }],
} satisfies Examples;
