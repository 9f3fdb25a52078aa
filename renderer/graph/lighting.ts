import type { RuleResult } from '../../src/engine/explanation.ts';
import { pushTo } from '../../src/kb/cycles.ts';
import type { StatusName } from '../design/Status.tsx';
import type { Decided } from '../reasoning/reasoner.ts';
import type { GraphNode } from './rule-graph.ts';

export interface Light {
  status: StatusName;
  /** In words, for an input that is given or a variable that is decided. */
  value?: string;
  /** More about it, for a tooltip. */
  detail?: string;
}

/** A node that stands for many rules shows the result that matters most. */
const WEIGHT: RuleResult[] = ['failed', 'applied', 'open', 'overridden', 'skipped', 'not-met'];

/** How each node fared. A node that does not bear on the question has no light. */
export function lighting({ explanation }: Decided): (node: GraphNode) => Light | undefined {
  const values = new Map<string, Light>();
  const results = new Map<string, RuleResult[]>();
  for (const { name, given, value } of explanation.facts) {
    values.set(name, given ? { status: 'given', value } : { status: 'unknown' });
  }
  for (const { name, status, value, rules } of explanation.variables) {
    values.set(name, status === 'decided' ? { status, value } : { status });
    for (const { id, result } of rules) pushTo(results, id, result);
  }
  return ({ name, rules }) => {
    if (name !== undefined) return values.get(name);
    const found = new Set(rules.flatMap((id) => results.get(id) ?? []));
    const status = WEIGHT.find((result) => found.has(result));
    return status && { status };
  };
}
