import { periodInWords } from '../../../../src/engine/explain/phrases.ts';
import type { Blocks } from '../../../../src/kb/blocks.ts';
import type { Block, Expression, Rule } from '../../../../src/kb/model.ts';
import { printExpression, printName } from '../../../../src/kb/print.ts';

export function blockText({ item, list, where, order }: Block): string {
  const keys = order?.map(({ key, descending }) => `${printExpression(key)}${descending ? ' descending' : ''}`);
  const heading = `for each ${printName(item)} in ${printExpression(list)}`;
  return `${heading}${where ? ` where ${printExpression(where)}` : ''}${keys ? ` order by ${keys.join(', ')}` : ''}`;
}

/** A rule much as it is written, without the headings of the blocks around it. */
export function ruleText(rule: Rule, blocks: Blocks): string {
  const results = rule.conclusions.map(({ variable, action, value }) => {
    const target = printExpression(blocks.targetIn(rule, variable));
    return action === 'add' ? `add ${printExpression(value)} to ${target}` : `${target} = ${printExpression(value)}`;
  });
  const conditions = blocks.ownConditionsOf(rule);
  // The conditions are printed as one expression, so that an `or` among them keeps its brackets.
  const when: Expression | undefined =
    conditions.length > 1 ? { kind: 'operation', op: 'and', args: conditions } : conditions[0];
  const period = rule.inForce && periodInWords(rule.inForce);
  const opening = period ? (rule.kind === 'define' ? `${period}: ` : `in force ${period}\n`) : '';
  return `${opening}${when ? `when ${printExpression(when)}\nthen ` : ''}${results.join(', ')}`;
}
