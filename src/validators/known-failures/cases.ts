import { vitest } from '../../../test/everyday-reports.ts';

const file = (...failures) => ({ tallyglass: 'known-failures@1', failures });
const beside = (mark) => ({ document: file({ name: 'a.js › adds' }), beside: vitest({ 'a.js adds': mark }) });

export default {
  'known-failures/expired': {
    valid: [file({ name: 'a', until: '2999-01-01' })],
    skipped: [file({ name: 'a', untill: '2020-01-01' })],
    invalid: [[file({ name: 'a', until: '2020-01-01' }), '/failures/0', 'ran out on 2020-01-01']],
  },
  'known-failures/unneeded': {
    valid: [beside('F'), beside('S')],
    invalid: [[beside('P'), '/failures/0', 'now succeeds']],
  },
};
