import type { Examples } from '../../model/kind.ts';

export default {
  producer: 'Anchor Terminal',
  order: 6,
  examples: [{ files: ['review.json'], title: 'Tool review', about: 'How did it go?' }],
} satisfies Examples;
