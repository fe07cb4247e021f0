import type { Rule, Severity } from '../model/rule.ts';

type RuleDefinition<Checked> = Omit<Rule<Checked>, 'id' | 'severity'> & { severity?: Severity };

/** Lists rules that are written by id. A rule is a warning unless it states another severity. */
export function defineRules<Checked>(byId: Record<string, RuleDefinition<Checked>>): Rule<Checked>[] {
  return Object.entries(byId).map(([id, rule]) => ({ id, severity: 'warning', ...rule }));
}
