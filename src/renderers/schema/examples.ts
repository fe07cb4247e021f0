import type { Examples } from '../../model/kind.ts';

export default {
  producer: 'any tool with a schema',
  examples: [
    {
      files: ['own/link-check.json', 'own/link-check.schema.json'],
      title: 'Your own kind',
      about: 'Does the total match its rows?',
    },
  ],
} satisfies Examples;
