/** What becomes of money and percent in a calculation. The checker and the explanations both follow this. */
import { isOperation } from './expressions.ts';
import type { Expression, ExpressionOf, NumberMark, Type } from './model.ts';
import { fieldsOf, itemOrSelf } from './types.ts';

export function markOf(type: Type | undefined): NumberMark {
  if (type?.kind !== 'number' || !type.unit) return {};
  return { unit: type.unit, ...(type.currency && { currency: type.currency }) };
}

/** The currency of each amount in the type, however deep in its items and fields. */
export function currenciesOfType(type: Type): string[] {
  if (type.kind === 'number') return type.currency ? [type.currency] : [];
  return type.kind === 'list'
    ? currenciesOfType(type.item)
    : fieldsOf(type).flatMap((field) => currenciesOfType(field.type));
}

/** A number with the mark of this type, but without its range, choices or name. */
export const numberLike = (type: Type | undefined): Type => ({ kind: 'number', ...markOf(type) });

/** The mark of a sum, or of a choice between two numbers. Two currencies have none in common, which gives undefined. */
export function commonMark(a: NumberMark, b: NumberMark): NumberMark | undefined {
  if (a.currency && b.currency && a.currency !== b.currency) return undefined;
  return [a, b].find(({ currency }) => currency) ?? [a, b].find(({ unit }) => unit === 'money') ?? (a.unit ? a : b);
}

export const ROUNDINGS: ReadonlySet<string> = new Set(['round', 'round_even', 'floor', 'ceiling']);

/** Whether the built-in function gives a number with the mark of its first value, or of the items of its list. */
export const keepsMark = (name: string): boolean => ROUNDINGS.has(name) || ['abs', 'mod', 'sum'].includes(name);

type TypeOf = (part: Expression) => Type | undefined;

export interface Factor extends NumberMark {
  expression: Expression;
  /** -1 for a divisor. */
  power: number;
}

/** A chain of `*` and `/` is judged as a whole, since `loss * insured / value` is money although its first half is not. */
export function factorsOf(expression: Expression, typeOf: TypeOf, power = 1): Factor[] {
  if (!isOperation(expression, '*', '/')) return [{ expression, power, ...markOf(typeOf(expression)) }];
  const isQuotient = expression.op === '/';
  return expression.args.flatMap((part, at) => factorsOf(part, typeOf, isQuotient && at > 0 ? -power : power));
}

/** How many more of these are multiplied than are divided by. */
export const powerOf = (factors: Factor[]): number => factors.reduce((sum, { power }) => sum + power, 0);

export function markOfProduct(product: ExpressionOf<'operation'>, typeOf: TypeOf): NumberMark {
  const factors = factorsOf(product, typeOf);
  const amounts = factors.filter(({ unit }) => unit === 'money');
  if (powerOf(amounts) === 1) {
    const isLeft = (code?: string) => code && powerOf(amounts.filter(({ currency }) => currency === code)) > 0;
    const currency = amounts.find((amount) => isLeft(amount.currency))?.currency;
    return { unit: 'money', ...(currency && { currency }) };
  }
  // `rate / 12` is still a percentage. `80% * 500` is not, and nothing tells it from `rate * 2`.
  const isShare = factors.every(({ unit, power }) => (power > 0 ? unit === 'percent' : !unit));
  return isShare ? { unit: 'percent' } : {};
}

/** The products and quotients that a concluded value comes down to, if need be after rounding. Only these convert. */
export function productsConcluded(value: Expression, ownFunctions: ReadonlyMap<string, unknown>): Expression[] {
  if (isOperation(value, '*', '/')) return [value];
  const isRounded = value.kind === 'call' && ROUNDINGS.has(value.name) && !ownFunctions.has(value.name);
  const inner = value.kind === 'if' ? [value.yes, value.no] : isRounded ? value.args.slice(0, 1) : [];
  return inner.flatMap((part) => productsConcluded(part, ownFunctions));
}

export const isPlainMoney = (type: Type): boolean => {
  const { unit, currency } = markOf(itemOrSelf(type));
  return unit === 'money' && !currency;
};

/** `money` or a list of it, in the currency of the value that it is given. Any other type stays as it is. */
export function inCurrencyOf(declared: Type, given: Type | undefined): Type {
  const { currency } = markOf(given && itemOrSelf(given));
  if (!currency || !isPlainMoney(declared)) return declared;
  const { alias: _, ...type } = declared;
  return type.kind === 'list' ? { ...type, item: inCurrencyOf(type.item, given) } : ({ ...type, currency } as Type);
}
