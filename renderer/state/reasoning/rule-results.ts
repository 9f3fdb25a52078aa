import type { RuleExplanation } from '../../../src/engine/explain/explanation.ts';
import type { Decided } from '../try/answer.ts';

/** How each rule fared in Try: once for each value that it may give, with the label of the item if it is a rule for items. */
export function ruleResultsOf({ explanation, lists }: Decided): { rule: RuleExplanation; item: string | undefined }[] {
  const labels = new Map<string, string>();
  for (const { path, label, fields } of lists.flatMap(({ items }) => items))
    for (const each of [path, ...fields.map((field) => field.path)]) labels.set(each, label);
  return explanation.variables.flatMap(({ name, rules }) =>
    rules.map((rule) => ({ rule, item: labels.get(rule.item ?? name) })),
  );
}
