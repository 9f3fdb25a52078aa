import type { RuleExplanation } from '../../../src/engine/explain/explanation.ts';
import type { Decided } from '../try/answer.ts';
import type { ItemResult } from '../try/item-results.ts';

/** How each rule fared in Try: once for each value that it may give, with the item if it is a rule for items. */
export function ruleResultsOf({ explanation, lists }: Decided): { rule: RuleExplanation; item?: ItemResult }[] {
  const itemAt = new Map<string, ItemResult>();
  for (const item of lists.flatMap(({ items }) => items))
    for (const { path } of [item, ...item.fields]) itemAt.set(path, item);
  return explanation.variables.flatMap(({ name, rules }) =>
    rules.map((rule) => ({ rule, item: itemAt.get(rule.item ?? name) })),
  );
}
