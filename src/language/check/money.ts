/** What the checker knows of money and percentages: above all, where an amount may change its currency. */
import { isOperation } from '../../kb/expressions.ts';
import { markOf, ROUNDINGS } from '../../kb/marks.ts';
import type { Expression, ExpressionOf, Type } from '../../kb/model.ts';
import { fieldNamed, fieldsOf, itemOrSelf } from '../../kb/types.ts';
import { resolved } from './types.ts';

/** The products and quotients that a concluded value comes down to, if need be after rounding. Only these convert. */
export function productsConcluded(value: Expression, ownFunctions: ReadonlyMap<string, unknown>): Expression[] {
  if (isOperation(value, '*', '/')) return [value];
  const isRounded = value.kind === 'call' && ROUNDINGS.has(value.name) && !ownFunctions.has(value.name);
  const inner = value.kind === 'if' ? [value.yes, value.no] : isRounded ? value.args.slice(0, 1) : [];
  return inner.flatMap((part) => productsConcluded(part, ownFunctions));
}

/** The currencies that keep two types apart, with the fields that lead to them, such as `.price`. */
export function clashOf(
  first: Type,
  second: Type,
  path = '',
): { path: string; found: string; wanted: string } | undefined {
  const [a, b] = [resolved(first), resolved(second)];
  if (a.kind === 'list' && b.kind === 'list') return clashOf(a.item, b.item, path);
  if (a.kind === 'number' && b.kind === 'number')
    return a.currency && b.currency && a.currency !== b.currency
      ? { path, found: a.currency, wanted: b.currency }
      : undefined;
  for (const { name, type } of fieldsOf(a)) {
    const other = fieldNamed(b, name);
    const clash = other && clashOf(type, other.type, `${path}.${name}`);
    if (clash) return clash;
  }
  return undefined;
}

export const isPlainMoney = (type: Type): boolean => {
  const { unit, currency } = markOf(itemOrSelf(type));
  return unit === 'money' && !currency;
};

/** `money` or a list of it, in the currency of the value that it is given. Any other type stays as it is. */
export function inCurrencyOf(declared: Type, given: Type): Type {
  const { currency } = markOf(resolved(itemOrSelf(resolved(given))));
  if (!currency || !isPlainMoney(declared)) return declared;
  const { alias: _, ...type } = declared;
  return type.kind === 'list' ? { ...type, item: inCurrencyOf(type.item, given) } : ({ ...type, currency } as Type);
}

export const howToConvert = (currency: string): string =>
  `two currencies cannot be mixed; to convert, declare an output as \`money in ${currency}\` and conclude just a product or quotient into it, like \`round(amount * rate, 2)\``;

/** `20` where 20% was probably meant. Up to 1 it may well be the fraction. */
export const isInPoints = (part: Expression | undefined): part is ExpressionOf<'number'> =>
  part?.kind === 'number' && !part.percent && Math.abs(Number(part.value)) > 1;
