import { expressionsOf } from '../kb/expressions.ts';
import type { Citation } from '../kb/model.ts';
import { Decision } from './decision.ts';
import { ruleLabel } from './explain/phrases.ts';

export interface Reason {
  variable: string;
  rule: string;
  title: string;
  sources: Citation[];
}

/** The rules that gave what was asked for, then those that gave what they read, and so on. */
export function reasonsFor(decision: Decision): Reason[] {
  const run = Decision.runOf(decision);
  const { dependencies } = run.program;
  const reasons: Reason[] = [];
  const variables = new Set(Object.keys(decision.outcomes));
  for (const variable of variables) {
    const settlement = run.settlements.get(variable);
    if (settlement?.status !== 'decided' && settlement?.status !== 'conflict') continue;
    for (const rule of new Set(settlement.cited.map((claim) => claim.rule))) {
      reasons.push({ variable, rule: rule.id, title: ruleLabel(rule), sources: run.program.sourcesOf(rule) });
      for (const read of dependencies.readBy(expressionsOf(rule))) variables.add(read);
    }
  }
  return reasons;
}
