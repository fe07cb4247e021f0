import type { Examples } from '../../model/kind.ts';

export default {
  producer: 'VeloPair',
  examples: [
    { file: 'compatibility.json', title: 'Compatibility result', about: 'Does the bike fit?' },
    { file: 'bundle.json', title: 'Bundle', about: 'With private rider data' },
  ],
} satisfies Examples;
