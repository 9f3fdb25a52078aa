/** Names the constructs that BRR has nothing like. */
import type { Dependencies } from '../../kb/dependencies.ts';
import { allParts, expressionsOf } from '../../kb/expressions.ts';
import type { CompiledKb, Field, Rule, Type } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';
import { ticked } from '../../util/wording.ts';

export interface Obstacle {
  /** The names of the rules or facts concerned. */
  rules: string[];
  /** It completes a sentence that starts with those names. */
  reason: string;
}

/** Why BRR cannot hold a rule, whatever it comes to. */
export function obstacleIn(rule: Rule, dependencies: Dependencies): string | undefined {
  const block = dependencies.blocks.of(rule);
  if (block) return `stands in a \`for each\` over ${ticked(block.itemList.name)}, and BRR has no rules for items`;
  const own = expressionsOf(rule);
  const parts = allParts([...own, ...dependencies.calledBy(own).map(({ body }) => body)]);
  const exact = parts.find((part) => 'exact' in part);
  return exact && `compares \`exact text\` in ${ticked(printExpression(exact))}, which BRR would do in its own way`;
}

function assumedIn(fields: readonly Field[], prefix = ''): string[] {
  const inside = (type: Type, name: string): string[] =>
    type.kind === 'list'
      ? inside(type.item, `${name}[]`)
      : type.kind === 'record'
        ? assumedIn(type.fields, `${name}.`)
        : [];
  return fields.flatMap(({ name, type, assume }) => [
    ...(assume ? [prefix + name] : []),
    ...inside(type, prefix + name),
  ]);
}

/** What is declared beside the rules, and would be missed in BRR's answers. */
export const obstaclesAmongDeclarations = ({ inputs, variables, requirements = [] }: CompiledKb): Obstacle[] => [
  ...assumedIn(inputs).map((fact) => ({
    rules: [fact],
    reason: 'has an `assume`, and BRR would wait for the fact instead',
  })),
  ...requirements.map(({ title = '' }) => ({
    rules: [title],
    reason: 'is a `require`, and BRR would decide on facts that do not meet it',
  })),
  ...variables.flatMap(({ name, list, output }) =>
    output && list !== undefined ? { rules: [name], reason: 'is an output of a `for each`, and BRR has no items' } : [],
  ),
];
