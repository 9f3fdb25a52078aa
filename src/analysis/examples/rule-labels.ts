import type { Program } from '../../engine/evaluation/program.ts';
import { periodInWords, ruleLabel } from '../../engine/explain/phrases.ts';
import type { Rule } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';

/** The values of a dated `define` share its label, so each gets its date. */
export function datedLabel(program: Program, rule: Rule): string {
  const { kind, inForce, conclusions } = rule;
  if (kind !== 'define' || !inForce?.from) return ruleLabel(rule);
  const { variable } = program.variable(conclusions[0]?.variable ?? '');
  return `${labelOf(variable)} ${periodInWords({ from: inForce.from })}`;
}
