/** Logic in which a truth may also be a gap: unknown, or failed. */
import { fractionOf } from './big-numbers.ts';
import { compareMoments, isMoment } from './dates.ts';
import { comparableText, fieldTypeOf, isExact, itemTypeOf } from './exact-text.ts';
import type { Type } from './model.ts';
import { compareNumbers, isNum } from './numbers.ts';
import { sameText } from './text.ts';
import { type Gap, gapIn, isGap, mergeAll, mergeGaps, type RuntimeValue } from './values.ts';

export type Truth = boolean | Gap;

/** None is not true. */
export const truthOf = (value: RuntimeValue): Truth => (typeof value === 'boolean' || isGap(value) ? value : false);

export const not = (truth: Truth): Truth => (typeof truth === 'boolean' ? !truth : truth);

/** One `decisive` part settles the answer despite any gaps, so nobody is asked for a fact that cannot matter. */
function combine<T>(decisive: boolean, items: readonly T[], test: (item: T, index: number) => RuntimeValue): Truth {
  let gaps: Gap[] | undefined;
  for (let index = 0; index < items.length; index++) {
    const truth = truthOf(test(items[index] as T, index));
    if (truth === decisive) return decisive;
    if (typeof truth !== 'boolean') {
      gaps ??= [];
      gaps.push(truth);
    }
  }
  return (gaps && mergeAll(gaps)) ?? !decisive;
}

export const all = <T>(items: readonly T[], test: (item: T, index: number) => RuntimeValue): Truth =>
  combine(false, items, test);

export const any = <T>(items: readonly T[], test: (item: T, index: number) => RuntimeValue): Truth =>
  combine(true, items, test);

export const both = (a: RuntimeValue, b: RuntimeValue): Truth => (a === true ? truthOf(b) : all([a, b], truthOf));

export const either = (a: RuntimeValue, b: RuntimeValue): Truth => any([a, b], truthOf);

/** Letter case counts only where `type`, if there is one, has exact text. */
export function equal(a: RuntimeValue, b: RuntimeValue, type?: Type): Truth {
  if (typeof a === 'string' && typeof b === 'string')
    return isExact(type) ? a === b || a.normalize('NFC') === b.normalize('NFC') : sameText(a, b);
  if (typeof a !== 'object' && typeof b !== 'object') return a === b;
  if (isGap(a)) return mergeGaps(gapIn(b), a);
  if (isGap(b)) return mergeGaps(gapIn(a), b);
  if (isNum(a) && isNum(b)) return compareNumbers(a, b) === 0;
  if (isMoment(a) && isMoment(b)) return compareMoments(a, b) === 0;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && all(a, (item, index) => equal(item, b[index] ?? null, itemTypeOf(type)));
  }
  if (a instanceof Map && b instanceof Map) {
    // A record written without an optional field has none there.
    return all([...new Set([...a.keys(), ...b.keys()])], (name) =>
      equal(a.get(name) ?? null, b.get(name) ?? null, fieldTypeOf(type, name)),
    );
  }
  return a === b;
}

/** An unknown passes no test, so it is not even known to be outside an empty list. */
export const isIn = (item: RuntimeValue, list: readonly RuntimeValue[], type?: Type): Truth =>
  isGap(item) ? mergeGaps(mergeAll(list.map(gapIn)), item) : any(list, (other) => equal(item, other, type));

/** A text that two values of one type share just when they are `equal`. They may have no gaps. */
export function equalityKey(value: RuntimeValue, type?: Type): string {
  if (typeof value === 'string') return JSON.stringify(comparableText(value, isExact(type)));
  if (Array.isArray(value)) return `[${value.map((item) => equalityKey(item, itemTypeOf(type)))}]`;
  if (value instanceof Map) {
    const fields = [...value].filter(([, field]) => field !== null);
    return `{${fields.map(([name, field]) => JSON.stringify(name) + equalityKey(field, fieldTypeOf(type, name))).sort()}}`;
  }
  if (!isNum(value)) return String(value);
  const { numerator, denominator } = fractionOf(value);
  return `${numerator.toString(16)}/${denominator.toString(16)}`;
}
