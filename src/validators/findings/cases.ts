import { eslint, npmAudit, sarif } from '../../../test/everyday-reports.ts';
import { edited } from '../../../test/support.ts';

const INDEX = '/runs/0/results/0/locations/0/physicalLocation/artifactLocation/index';
const withArtifact = (uri, index) =>
  edited(sarif(['a.js no-var'], { artifacts: [{ location: { uri } }] }), { [INDEX]: index });
const audit = (pointer, value) => [edited(npmAudit(), { [pointer]: value }), pointer];

export default {
  'findings/totals': {
    valid: [
      eslint({ 'a.js': ['no-var'] }, { message: { suggestions: [{}] }, file: { fixableErrorCount: 0 } }),
      npmAudit(),
    ],
    invalid: [
      [
        eslint({ 'a.js': ['no-var'] }, { file: { errorCount: 0 } }),
        '/0/errorCount',
        'is 0, but the rows give 1',
      ],
      [eslint({ 'a.js': ['no-var'] }, { file: { fixableErrorCount: 1 } }), '/0/fixableErrorCount', 'give 0'],
      [...audit('/metadata/vulnerabilities/high', 0), 'the rows give 1'],
    ],
  },
  'findings/references': {
    valid: [withArtifact('a.js', 0), npmAudit()],
    invalid: [
      [withArtifact('b.js', 0), INDEX, 'another file'],
      [withArtifact('a.js', 1), INDEX, 'no artifact 1'],
      [...audit('/vulnerabilities/packer/name', 'pack'), '“pack”'],
      [...audit('/vulnerabilities/packer/via/0', 'gone'), '“gone”'],
      [...audit('/vulnerabilities/tiny-zip/severity', 'low'), 'an advisory that is high'],
    ],
  },
};
