import { asText } from '../../lib/json.ts';
import type { Recognition } from '../../model/kind.ts';

export const knownFailuresRecognition: Recognition = {
  // A slip in the tag is then an error at its place.
  detect: ({ tallyglass }) => (asText(tallyglass).startsWith('known') ? 'tag' : undefined),
  typicalKeys: [],
};
