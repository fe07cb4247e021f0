import type { Examples } from '../../model/kind.ts';

export default {
  producer: 'model-eol',
  examples: [
    { files: ['verification.json'], title: 'Verification', about: 'Why is it partial?' },
    { files: ['receipt.json'], title: 'Eval receipt', about: 'That report’s evidence' },
  ],
} satisfies Examples;
