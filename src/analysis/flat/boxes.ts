/** Geometry for flat tables. Each column is cut into numbered bands, which makes each row a box. */

import { pushTo } from '../../util/collections.ts';
import { containsAll, type Intervals, intersection, overlap, without } from '../../util/intervals.ts';

/** The bands that pass, for each column that a row tests. */
export type BandBox = readonly { column: number; values: Intervals }[];

/** The bands that are left, for every column. */
export type Region = readonly Intervals[];

/** One band of each column. */
export type BandPoint = readonly number[];

export class OutOfSteps extends Error {}

const SAMPLES = 9;

export const narrowed = (region: Region, box: BandBox): Region => {
  const result = [...region];
  for (const { column, values } of box) result[column] = intersection(result[column] as Intervals, values);
  return result;
};

export const boxOf = (region: Region): BandBox => region.map((values, column) => ({ column, values }));

export const isEmpty = (region: Region): boolean => region.some((values) => values.length === 0);

export const touches = (region: Region, box: BandBox): boolean =>
  box.every(({ column, values }) => overlap(region[column] as Intervals, values));

export const contains = (box: BandBox, point: BandPoint): boolean =>
  box.every(({ column, values }) => {
    const band = point[column] as number;
    for (let at = 0; at < values.length && (values[at] as number) <= band; at += 2)
      if (band < (values[at + 1] as number)) return true;
    return false;
  });

export const lowestIn = (region: Region): BandPoint => region.map((values) => values[0] as number);

/** The lowest point, and one more for each further interval of a column. */
export function cornersOf(region: Region): BandPoint[] {
  const lowest = lowestIn(region);
  const starts = region.flatMap((values, column) =>
    values.flatMap((band, at) => (at > 0 && at % 2 === 0 ? [lowest.with(column, band)] : [])),
  );
  return [lowest, ...starts];
}

/** The box without the tests that the whole region passes. */
const remainingTests = (region: Region, box: BandBox): BandBox =>
  box.filter(({ column, values }) => !containsAll(values, region[column] as Intervals));

/** The cut that leaves the two halves with the fewest boxes, judged by a sample. */
function bestCut(region: Region, boxes: readonly BandBox[]): { column: number; at: number; isLowSparser: boolean } {
  const byColumn = new Map<number, Intervals[]>();
  for (const box of boxes) for (const { column, values } of box) pushTo(byColumn, column, values);
  let best = { column: 0, at: 0, isLowSparser: true, cost: Infinity };
  for (const [column, tests] of byColumn) {
    const [low, high] = [region[column]?.[0] as number, region[column]?.at(-1) as number];
    const stride = Math.ceil(tests.length / SAMPLES);
    const cuts = new Set(
      tests.flatMap((values, at) =>
        at % stride === stride >> 1 ? values.filter((edge) => edge > low && edge < high) : [],
      ),
    );
    for (const at of [...cuts].slice(0, 2 * SAMPLES)) {
      let [below, above] = [boxes.length, boxes.length];
      for (const values of tests) {
        if ((values[0] as number) >= at) below--;
        else if ((values.at(-1) as number) <= at) above--;
      }
      const cost = below ** 2 + above ** 2;
      if (cost < best.cost) best = { column, at, isLowSparser: below <= above, cost };
    }
  }
  return best;
}

const halvesOf = (region: Region, column: number, at: number): Region[] =>
  [
    [-Infinity, at],
    [at, Infinity],
  ].map((values) => narrowed(region, [{ column, values }]));

/**
 * Cuts a region into cells, each of which lies wholly inside or outside every box, and gives the boxes that it is in.
 * `needed` may drop boxes that can make no difference in a part, or give undefined to pass that part over.
 */
export function* cellsOf<Item extends { box: BandBox }>(
  start: Region,
  all: readonly Item[],
  needed: (touching: Item[]) => Item[] | undefined,
  steps: number,
): Generator<{ region: Region; items: Item[] }> {
  let left = steps;
  const pending = isEmpty(start) ? [] : [{ region: start, items: all }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { region } = next;
    left -= next.items.length + 1;
    if (left < 0) throw new OutOfSteps();
    const items = needed(
      next.items
        .filter(({ box }) => touches(region, box))
        .map((item) => ({ ...item, box: remainingTests(region, item.box) })),
    );
    if (!items) continue;
    const partial = items.map(({ box }) => box).filter((box) => box.length > 0);
    if (partial.length === 0) yield { region, items };
    else {
      const { column, at } = bestCut(region, partial);
      for (const half of halvesOf(region, column, at).reverse())
        if (!isEmpty(half)) pending.push({ region: half, items });
    }
  }
}

/** Finds the parts of a region that no box covers. Proving that there are none can take long, so it counts its steps. */
export function* uncovered(start: Region, boxes: readonly BandBox[], steps: number): Generator<Region> {
  let left = steps;
  const pending = isEmpty(start) ? [] : [{ region: start, boxes }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { region } = next;
    left -= next.boxes.length + 1;
    if (left < 0) throw new OutOfSteps();
    const rest = next.boxes.filter((box) => touches(region, box)).map((box) => remainingTests(region, box));
    if (rest.length === 0) yield region;
    if (rest.length === 0 || rest.some((box) => box.length === 0)) continue;

    // A box that tests only one more column removes those bands from the region.
    const slices = rest.filter((box) => box.length === 1).flat();
    if (slices.length > 0) {
      const smaller = [...region];
      for (const { column, values } of slices) smaller[column] = without(smaller[column] as Intervals, values);
      if (!isEmpty(smaller)) pending.push({ region: smaller, boxes: rest.filter((box) => box.length > 1) });
      continue;
    }
    const { column, at, isLowSparser } = bestCut(region, rest);
    const halves = halvesOf(region, column, at).map((half) => ({ region: half, boxes: rest }));
    pending.push(...(isLowSparser ? halves.reverse() : halves));
  }
}
