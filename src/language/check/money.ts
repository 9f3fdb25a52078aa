/** What the checker knows of money and percentages: above all, where an amount may change its currency. */
import { inCurrencyOf } from '../../kb/marks.ts';
import type { Expression, ExpressionOf, Type } from '../../kb/model.ts';
import { fieldNamed, fieldsOf } from '../../kb/types.ts';
import { resolved, resolvedItemOrSelf } from './types.ts';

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

/** As `inCurrencyOf`, for a type that may have been inferred. */
export const takingCurrency = (declared: Type, given: Type): Type => inCurrencyOf(declared, resolvedItemOrSelf(given));

export const howToConvert = (currency: string): string =>
  `two currencies cannot be mixed; to convert, declare an output as \`money in ${currency}\` and conclude just a product or quotient into it, like \`round(amount * rate, 2)\``;

/** `20` where 20% was probably meant. Up to 1 it may well be the fraction. */
export const isInPoints = (part: Expression | undefined): part is ExpressionOf<'number'> =>
  part?.kind === 'number' && !part.percent && Math.abs(Number(part.value)) > 1;
