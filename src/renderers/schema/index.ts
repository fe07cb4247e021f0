import { asText, getMember } from '../../lib/json.ts';
import { formatList, quote } from '../../lib/words.ts';
import type { Renderer } from '../../model/kind.ts';
import type { SchemaEvidence } from '../../validators/schema/index.ts';

export const schemaRenderer: Renderer<SchemaEvidence> = {
  headline: (value, { name, evidence }) => ({
    title: asText(getMember(value, 'title')) || name,
    summary: `A JSON Schema${evidence ? ` of draft ${evidence.dialect}` : ''}`,
    caveats: [asText(getMember(value, 'description'))].filter(Boolean),
  }),

  sections: (_, { evidence }) =>
    evidence?.missing.length
      ? [
          {
            id: 'missing',
            title: 'Missing schemas',
            intro: `Nothing is fetched. Drop here ${formatList(evidence.missing.map(quote))}.`,
            forms: [{ type: 'file' }],
          },
        ]
      : [],
};
