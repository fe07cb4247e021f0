import type { Examples } from '../../model/kind.ts';

export default {
  producer: 'VeloPair',
  order: 5,
  examples: [
    { files: ['compatibility.json'], title: 'Compatibility result', about: 'Does the bike fit?' },
    { files: ['bundle.json'], title: 'Bundle', about: 'With private rider data' },
  ],
} satisfies Examples;
