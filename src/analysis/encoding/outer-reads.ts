/** What an expression reads and means, apart from where it stands and how it is described. */
import type { Dependencies } from '../../kb/dependencies.ts';
import { filterAndKeysOf, partsOf } from '../../kb/expressions.ts';
import type { Expression, ExpressionOf, Formula } from '../../kb/model.ts';

const WORDING = new Set(['at', 'label', 'ask', 'about']);

/** Equal for parts of rules that say the same, wherever they stand and however they are described. */
export const withoutWording = (parts: unknown, called: readonly Formula[]): string =>
  JSON.stringify([parts, called.map(({ parameters, body }) => [parameters, body])], (key, value) =>
    WORDING.has(key) ? undefined : value,
  );

export const meaningOf = (expression: Expression, dependencies: Dependencies): string =>
  withoutWording(expression, dependencies.calledBy([expression]));

function readsIn(expression: Expression, bound: readonly string[] | 'all'): Expression[] {
  let root = expression;
  while (root.kind === 'field') root = root.of;
  if (root.kind === 'variable') return [expression];
  if (root.kind === 'local') return bound === 'all' || bound.includes(root.name) ? [] : [expression];
  if (expression.kind !== 'each') return partsOf(expression).flatMap((part) => readsIn(part, bound));
  const inside = bound === 'all' ? bound : [...bound, expression.item];
  return [...readsIn(expression.list, bound), ...bodyOf(expression).flatMap((part) => readsIn(part, inside))];
}

const bodyOf = (each: ExpressionOf<'each'>): Expression[] => [...filterAndKeysOf(each), each.value];

/** The names and fields that a `for` reads beside its own item. */
export const outerReads = (each: ExpressionOf<'each'>, dependencies: Dependencies): Expression[] => [
  ...bodyOf(each).flatMap((part) => readsIn(part, [each.item])),
  ...dependencies.calledBy(bodyOf(each)).flatMap(({ body }) => readsIn(body, 'all')),
];
