import type { Program } from '../../engine/evaluation/program.ts';
import { periodInWords, ruleLabel } from '../../engine/explain/phrases.ts';
import type { Rule } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';

/** A `define` that is dated, or is for each item, goes by its variable. Each of its values also gets its date. */
export function datedLabel(program: Program, rule: Rule): string {
  const { kind, inForce, block, title, conclusions } = rule;
  if (kind !== 'define' || !(inForce || block)) return ruleLabel(rule);
  const label = title ?? labelOf(program.variable(conclusions[0]?.variable ?? '').variable);
  return inForce?.from ? `${label} ${periodInWords({ from: inForce.from })}` : label;
}
