/** In points, from the top left of the page as it is read. */
export interface PageBox {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** A horizontal range. */
export type Extent = Pick<PageBox, 'left' | 'right'>;

export const widthOf = ({ left, right }: Extent): number => right - left;
export const heightOf = ({ top, bottom }: PageBox): number => bottom - top;

/** Text that was drawn in one go. Runs are kept in the order of drawing. */
export interface TextRun {
  text: string;
  left: number;
  right: number;
  baseline: number;
  size: number;
  bold: boolean;
  /** Counts the runs of a page in the order of drawing. */
  order: number;
  /** A ruled table takes the place of its text as one run, so that it is put in order with the rest. */
  rows?: string[][];
  /** Where each column of a ruled table starts, measured from its left side. */
  edges?: number[];
  tableWidth?: number;
  /** The table has no lines between some rows, and its text did not make them certain. */
  hasInferredRows?: boolean;
}

/** What is on a page besides text. */
export interface PageGraphics {
  /** Straight lines, horizontal or vertical. */
  strokes: PageBox[];
  /** Small round or square marks, which may be bullets. */
  dots: PageBox[];
  /** The share of the page that pictures cover. */
  pictureShare: number;
  /** Boxes with a border or a shade, which may hold a call-out. */
  panels: PageBox[];
  /** How many shapes may be letters that were turned into outlines. */
  outlines: number;
  hasInvisibleText: boolean;
}

export interface Page extends PageGraphics {
  number: number;
  width: number;
  height: number;
  runs: TextRun[];
  /** Text that runs in another direction than the rest. */
  sideways: string[];
  hasAnnotations: boolean;
  /** Some of its text is written from top to bottom. */
  isVertical: boolean;
  /** Some or all of it could not be read. */
  isDamaged: boolean;
}

export const minOf = (values: readonly number[]): number => values.reduce((a, b) => Math.min(a, b), Infinity);
export const maxOf = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b), -Infinity);

/** From the leftmost edge of these to the rightmost. */
export const extentOf = (parts: readonly Extent[]): Extent => ({
  left: minOf(parts.map(({ left }) => left)),
  right: maxOf(parts.map(({ right }) => right)),
});

export const overlaps = (one: Extent, other: Extent): boolean => one.left < other.right && one.right > other.left;

export const liesWithin = (inner: Extent, outer: Extent): boolean =>
  inner.left >= outer.left && inner.right <= outer.right;

/** Replaces some runs by one, which takes the place of the first that was added to `parts`. */
export function replaceRuns(runs: readonly TextRun[], parts: ReadonlySet<TextRun>, whole: TextRun): TextRun[] {
  const [first] = parts;
  return runs.flatMap((run) => (run === first ? whole : parts.has(run) ? [] : run));
}

/** The value with the greatest total weight. */
export function mostCommon<T>(items: readonly T[], value: (item: T) => number, weight = (_: T) => 1): number {
  const totals = new Map<number, number>();
  for (const item of items) totals.set(value(item), (totals.get(value(item)) ?? 0) + weight(item));
  return [...totals].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}

export const usualSize = (runs: readonly TextRun[]): number =>
  mostCommon(
    runs,
    (run) => Math.round(run.size * 2) / 2,
    (run) => run.text.length,
  );

/** Judged by the middle of the run, since letters may touch the lines around them. */
export const middleOf = (run: TextRun) => ({ x: (run.left + run.right) / 2, y: run.baseline - run.size * 0.3 });

export function isInside(run: TextRun, { left, right, top, bottom }: PageBox): boolean {
  const { x, y } = middleOf(run);
  return x > left && x < right && y > top && y < bottom;
}

/** The words of a run, each with its estimated place. A PDF reader reports only the width of the whole. */
export function wordsOf(run: TextRun): TextRun[] {
  const at = (index: number) => run.left + ((run.right - run.left) * index) / run.text.length;
  return Array.from(run.text.matchAll(/\S+\s*/g), ({ 0: text, index }) => {
    return { ...run, text, left: at(index), right: at(index + text.length) };
  });
}
