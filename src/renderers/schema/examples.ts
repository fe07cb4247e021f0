import type { Examples } from '../../model/kind.ts';

export default {
  producer: 'Any tool, with a schema',
  order: 3,
  isGeneral: true,
  examples: [
    {
      files: ['own/link-check.json', 'own/link-check.schema.json'],
      title: 'Your own kind',
      about: 'Does the total match its rows?',
    },
  ],
} satisfies Examples;
