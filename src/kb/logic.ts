/** Logic in which a truth may also be a gap: unknown, or failed. */
import { compareMoments, isMoment } from './dates.ts';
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

export const both = (a: RuntimeValue, b: RuntimeValue): Truth => all([a, b], truthOf);

export const either = (a: RuntimeValue, b: RuntimeValue): Truth => any([a, b], truthOf);

export function equal(a: RuntimeValue, b: RuntimeValue): Truth {
  if (typeof a === 'string' && typeof b === 'string') return sameText(a, b);
  if (typeof a !== 'object' && typeof b !== 'object') return a === b;
  if (isGap(a)) return mergeGaps(gapIn(b), a);
  if (isGap(b)) return mergeGaps(gapIn(a), b);
  if (isNum(a) && isNum(b)) return compareNumbers(a, b) === 0;
  if (isMoment(a) && isMoment(b)) return compareMoments(a, b) === 0;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && all(a, (item, index) => equal(item, b[index] ?? null));
  }
  if (a instanceof Map && b instanceof Map) {
    // A record written without an optional field has none there.
    return all([...new Set([...a.keys(), ...b.keys()])], (name) => equal(a.get(name) ?? null, b.get(name) ?? null));
  }
  return a === b;
}

/** An unknown passes no test, so it is not even known to be outside an empty list. */
export const isIn = (item: RuntimeValue, list: readonly RuntimeValue[]): Truth =>
  isGap(item) ? mergeGaps(mergeAll(list.map(gapIn)), item) : any(list, (other) => equal(item, other));
