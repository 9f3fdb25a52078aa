/** Which items are in hand at each place in the rules. */
import type { LinkedBlock } from '../../kb/blocks.ts';
import { expressionsOf, filterAndKeysOf, partsOf, valuesInMessage } from '../../kb/expressions.ts';
import type { Expression, Rule } from '../../kb/model.ts';
import type { ParsedProject } from './assemble.ts';

/** The item of a `for`, or of a `for each` if it has a `block`. */
export interface ScopedItem {
  name: string;
  list: Expression;
  block?: LinkedBlock;
}

/** Innermost first. */
export type Scope = readonly ScopedItem[];

export const scopeIn = (block: LinkedBlock | undefined): Scope =>
  block?.chain.map((each) => ({ name: each.item, list: each.list, block: each })).reverse() ?? [];

/** The scope of every part of an expression that has any item in hand. */
export function scopesIn({ assembly, dependencies: { blocks } }: ParsedProject): Map<Expression, Scope> {
  const scopes = new Map<Expression, Scope>();
  const visit = (part: Expression, scope: Scope): void => {
    if (scope.length > 0) scopes.set(part, scope);
    const inside = part.kind === 'each' ? [{ name: part.item, list: part.list }, ...scope] : scope;
    for (const [at, inner] of partsOf(part).entries()) visit(inner, at > 0 ? inside : scope);
  };
  const visitAll = (expressions: readonly Expression[], block?: LinkedBlock) => {
    const scope = scopeIn(block);
    for (const expression of expressions) visit(expression, scope);
  };
  for (const rule of assembly.rules) visitAll([...expressionsOf(rule), ...valuesInMessage(rule)], blocks.of(rule));
  for (const table of assembly.tables) visitAll(valuesInMessage(table), blocks.of(table));
  // After the rules, among whose conditions each `where` stands with more items in hand than it has.
  for (const block of blocks.all) {
    visitAll([block.list], blocks.of(block));
    visitAll(filterAndKeysOf(block), block);
  }
  visitAll([...assembly.functions.map(({ body }) => body), ...assembly.requirements.map(({ condition }) => condition)]);
  if (assembly.asOf) scopes.delete(assembly.asOf);
  return scopes;
}

/** The variables that an expression stands for: the one that it names, or those behind a concluded field. */
export function variablesBehind(expression: Expression, { dependencies }: ParsedProject): string[] {
  if (expression.kind === 'variable') return [expression.name];
  return expression.kind === 'field' ? [...(dependencies.items?.readAt(expression) ?? [])] : [];
}

/** The rules that conclude any of those variables. */
export const rulesBehind = (expression: Expression, project: ParsedProject): Rule[] =>
  variablesBehind(expression, project).flatMap((name) => project.dependencies.rulesFor.get(name) ?? []);

/** The same expression about other items. `copied` is told of each part that is made anew. */
export function withItems(
  expression: Expression,
  items: ReadonlyMap<string, Expression>,
  copied: (copy: Expression, original: Expression) => void,
): Expression {
  if (items.size === 0) return expression;
  if (expression.kind === 'local') return items.get(expression.name) ?? expression;
  const inside = expression.kind === 'each' ? new Map([...items].filter(([name]) => name !== expression.item)) : items;
  const parts = new Map(
    partsOf(expression).map((part, at) => [part, withItems(part, at > 0 ? inside : items, copied)]),
  );
  if ([...parts].every(([part, copy]) => part === copy)) return expression;
  const replaced = (value: unknown): unknown => {
    if (typeof value !== 'object' || !value) return value;
    if (Array.isArray(value)) return value.map(replaced);
    const entries = () => Object.entries(value).map(([key, each]) => [key, key === 'exact' ? each : replaced(each)]);
    return parts.get(value as Expression) ?? Object.fromEntries(entries());
  };
  const copy = replaced(expression) as Expression;
  copied(copy, expression);
  return copy;
}
