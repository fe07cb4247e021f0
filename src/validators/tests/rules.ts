import type { RuleInfo } from '../../model/rule.ts';

/** Each format in src/formats/tests has its own check for the rules that apply to it. */
export const TEST_RULES: readonly RuleInfo[] = [
  {
    id: 'tests/totals',
    severity: 'warning',
    description:
      'The totals that a report states equal its rows, where all writers of its format count alike.',
  },
];
