/** Grows one example into the shortest and widest description that holds none of the exceptions known so far. */
import { numeral } from '../../kb/build-expressions.ts';
import { addIntervals, type Intervals, intersection, without } from '../../util/intervals.ts';
import { type Aspect, around, isLine, type Region } from './aspect.ts';
import { isIn, type Point } from './samples.ts';
import { cheapestInEach } from './shortest.ts';

const MAX_TESTS = 7;

/** The aspects in which an exception is unlike the example. One of them must be tested to leave it out. */
export const contrastOf = (example: Point, exception: Point, aspects: readonly Aspect[]): Set<Aspect> =>
  new Set(aspects.filter((each) => example.bandOf(each) >= 0 && exception.bandOf(each) !== example.bandOf(each)));

export function regionAround(
  example: Point,
  aspects: readonly Aspect[],
  costOf: (aspect: Aspect) => number,
  exceptions: ReadonlyMap<Point, ReadonlySet<Aspect>>,
): Region | undefined {
  const chosen = cheapestInEach([...exceptions.values()], costOf, MAX_TESTS);
  if (!chosen) return undefined;
  const region = new Map<Aspect, Intervals>();
  for (const aspect of aspects)
    if (chosen.includes(aspect)) region.set(aspect, [example.bandOf(aspect), example.bandOf(aspect) + 1]);
  for (const [aspect, own] of region) {
    const { column } = aspect;
    const others = new Map([...region].filter(([other]) => other !== aspect));
    const blocked: Intervals = [];
    for (const band of [...exceptions.keys()].flatMap((point) => (isIn(others, point) ? point.bandOf(aspect) : [])))
      addIntervals(blocked, intersection(column.all, [band, band + 1]));
    // With all its bands, a test would only say that its subject does not fail, which cannot be written.
    if (blocked.length > 0) region.set(aspect, around(column, own, without(column.all, blocked)));
  }
  const isOnlyZero = ({ isCutForSign, column }: Aspect, bands: Intervals) =>
    isCutForSign && isLine(column) && bands[0] !== 0 && String(bands) === String(column.placeOf(numeral(0)));
  const [accident] = [...region].find((test) => isOnlyZero(...test)) ?? [];
  return accident
    ? regionAround(example, aspects, (each) => (each === accident ? Infinity : costOf(each)), exceptions)
    : region;
}
