import type { Examples } from '../../model/kind.ts';

export default {
  producer: 'any tool with a schema',
  examples: [
    {
      files: ['own/link-check.json', 'own/link-check.schema.json'],
      title: 'Your own kind',
      about: 'A report with its JSON Schema, which finds a wrong total. Edit either, and the page follows.',
    },
  ],
} satisfies Examples;
