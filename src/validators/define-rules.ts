import type { Rule, Severity, Violation } from '../model/rule.ts';

type RuleDefinition<Checked> = Omit<Rule<Checked>, 'id' | 'severity'> & { severity?: Severity };

/** Lists rules that are written by id. A rule is a warning unless it states another severity. */
export function defineRules<Checked>(byId: Record<string, RuleDefinition<Checked>>): Rule<Checked>[] {
  return Object.entries(byId).map(([id, rule]) => ({ id, severity: 'warning', ...rule }));
}

/** A violation whose message is worded later, from what may be shown of the value and of the document. */
export function quotingAt(at: string, quoting: Violation['quoting']): Violation {
  return { at, message: '', quoting };
}
