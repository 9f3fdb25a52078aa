/** A set of numbers, as `[start, end, start, end, …]` in rising order. Each start is in the set, and each end is not. */
export type Intervals = number[];

export function intersection(a: Intervals, b: Intervals): Intervals {
  const both: Intervals = [];
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const [from, to] = [Math.max(a[i] as number, b[j] as number), Math.min(a[i + 1] as number, b[j + 1] as number)];
    if (from < to) both.push(from, to);
    if (a[i + 1] === to) i += 2;
    else j += 2;
  }
  return both;
}

export const without = (a: Intervals, b: Intervals): Intervals => intersection(a, [-Infinity, ...b, Infinity]);

export function overlap(a: Intervals, b: Intervals): boolean {
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    if ((a[i + 1] as number) <= (b[j] as number)) i += 2;
    else if ((b[j + 1] as number) <= (a[i] as number)) j += 2;
    else return true;
  }
  return false;
}

/** The index of the first interval that ends at or after `point`. */
function firstEndingFrom(values: Intervals, point: number): number {
  let low = 0;
  for (let high = values.length / 2; low < high; ) {
    const middle = (low + high) >> 1;
    if ((values[2 * middle + 1] as number) < point) low = middle + 1;
    else high = middle;
  }
  return 2 * low;
}

export function containsAll(outer: Intervals, inner: Intervals): boolean {
  for (let at = 0; at < inner.length; at += 2) {
    const start = outer[firstEndingFrom(outer, inner[at + 1] as number)];
    if (start === undefined || start > (inner[at] as number)) return false;
  }
  return true;
}

/** Adds to `values` in place, joining intervals that touch. */
export function addIntervals(values: Intervals, more: Intervals): Intervals {
  for (let at = 0; at < more.length; at += 2) {
    let [from, to] = [more[at] as number, more[at + 1] as number];
    const first = firstEndingFrom(values, from);
    let last = first;
    for (; last < values.length && (values[last] as number) <= to; last += 2) {
      from = Math.min(from, values[last] as number);
      to = Math.max(to, values[last + 1] as number);
    }
    values.splice(first, last - first, from, to);
  }
  return values;
}
