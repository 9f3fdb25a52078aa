/** Widens a group in a flat table by interval arithmetic, without the solver. */
import { named } from '../../kb/build-expressions.ts';
import type { Expression } from '../../kb/model.ts';
import { addIntervals, type Intervals, without } from '../../util/intervals.ts';
import type { Region as BandRegion } from '../flat/boxes.ts';
import type { BandedColumn } from '../flat/column.ts';
import { type Aspect, around, type Region } from './aspect.ts';

export const aspectOfColumn = (column: BandedColumn, version = 0): Aspect => {
  const [name = '', ...fields] = column.path;
  const subject = fields.reduce((of, field): Expression => ({ kind: 'field', of, name: field }), named(name));
  return { subject, column, version, cost: 1 };
};

export const regionOf = (aspects: readonly Aspect[], bands: BandRegion): Region =>
  new Map(
    aspects.flatMap((aspect, at) => {
      const own = bands[at] as Intervals;
      return String(own) === String(aspect.column.all) ? [] : [[aspect, own]];
    }),
  );

/** Makes a region as wide as it can be. `obstaclesIn` gives the parts of a region that do not belong to the group. */
export function widened(
  columns: readonly BandedColumn[],
  start: BandRegion,
  obstaclesIn: (region: BandRegion) => Iterable<BandRegion>,
): BandRegion {
  let region = start;
  // A column that can be left out makes the description shorter, so that comes before a wider range.
  for (const isDropping of [true, false]) {
    for (const [at, column] of columns.entries()) {
      const blocked: Intervals = [];
      for (const obstacle of obstaclesIn(region.with(at, column.all))) {
        addIntervals(blocked, obstacle[at] as Intervals);
        if (isDropping) break;
      }
      if (!isDropping || blocked.length === 0)
        region = region.with(at, around(column, region[at] as Intervals, without(column.all, blocked)));
    }
  }
  return region;
}
