import type { RuleInfo } from '../../model/rule.ts';

/** Each format in src/formats/findings has its own check for the rules that apply to it. */
export const SCAN_RULES: readonly RuleInfo[] = [
  {
    id: 'findings/totals',
    severity: 'warning',
    description: 'The totals that a report states, for a file or for the whole scan, equal its findings.',
  },
  {
    id: 'findings/references',
    severity: 'note',
    description:
      'What a finding refers to, such as a file by its index, a package or an advisory, is in the report and agrees with the finding.',
  },
];
