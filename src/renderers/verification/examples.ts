import type { Examples } from '../../model/kind.ts';

export default {
  producer: 'model-eol',
  order: 4,
  examples: [
    { files: ['verification.json'], title: 'Verification', about: 'Why is it partial?' },
    { files: ['receipt.json'], title: 'Eval receipt', about: 'That report’s evidence' },
  ],
} satisfies Examples;
