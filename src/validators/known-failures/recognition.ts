import { asText } from '../../lib/json.ts';
import type { Recognition } from '../../model/kind.ts';

export const knownFailuresRecognition: Recognition = {
  // The match is loose, so that a misspelt tag is reported as an error in a file of this kind.
  detect: ({ tallyglass }) => (asText(tallyglass).startsWith('known') ? 'tag' : undefined),
  typicalKeys: [],
};
