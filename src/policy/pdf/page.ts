/** In points, from the top left of the page as it is read. */
export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** Text that was drawn in one go. Runs are kept in the order of drawing. */
export interface Run {
  text: string;
  left: number;
  right: number;
  baseline: number;
  size: number;
  bold: boolean;
  /** A ruled table takes the place of its text as one run, so that it is put in order with the rest. */
  rows?: string[][];
  /** Where each column of a ruled table starts, counted from its left side. */
  edges?: number[];
}

/** What is on a page besides text. */
export interface Drawing {
  /** Straight lines, across or down. */
  rules: Box[];
  /** Small round or square marks, which may be bullets. */
  dots: Box[];
  /** The share of the page that pictures cover. */
  pictured: number;
  curves: number;
  hasInvisibleText: boolean;
}

export interface Page extends Drawing {
  number: number;
  width: number;
  height: number;
  runs: Run[];
  /** Text that runs in another direction than the rest. */
  sideways: string[];
  hasAnnotations: boolean;
  /** Some or all of it could not be read. */
  isDamaged: boolean;
}

export const least = (values: readonly number[]): number => values.reduce((a, b) => Math.min(a, b), Infinity);
export const most = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b), -Infinity);

/** The value with the greatest total weight. */
export function commonest<T>(items: readonly T[], value: (item: T) => number, weight: (item: T) => number): number {
  const totals = new Map<number, number>();
  for (const item of items) totals.set(value(item), (totals.get(value(item)) ?? 0) + weight(item));
  return [...totals].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}

export const usualSize = (runs: readonly Run[]): number =>
  commonest(
    runs,
    (run) => Math.round(run.size * 2) / 2,
    (run) => run.text.length,
  );

/** The words of a run, each with its estimated place. A PDF reader reports only the width of the whole. */
export function wordsOf(run: Run): Run[] {
  const at = (index: number) => run.left + ((run.right - run.left) * index) / run.text.length;
  return Array.from(run.text.matchAll(/\S+\s*/g), ({ 0: text, index }) => {
    return { ...run, text, left: at(index), right: at(index + text.length) };
  });
}
