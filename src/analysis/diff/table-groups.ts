/** The groups for which a flat table comes out differently, found without the solver. */
import type { CompiledKb } from '../../kb/model.ts';
import { unlessThrown } from '../../util/catching.ts';
import { groupBy } from '../../util/collections.ts';
import { boxOf, narrowed, OutOfSteps, type Region, touches, uncovered } from '../flat/boxes.ts';
import type { Aspect } from '../groups/aspect.ts';
import { aspectOfColumn, widened } from '../groups/flat-groups.ts';
import type { Pair } from './difference.ts';
import type { ChangedCell, FlatDifferences } from './flat-differences.ts';

export interface TableGroup {
  bands: Region;
  /** The parts of the cells that are in it, starting with one that is in no earlier group. */
  cells: ChangedCell[];
}

const STEPS = 500_000;

/** Each is worked out in the newer version, unless only the older has its fact. */
export const aspectsOf = ({ columns }: FlatDifferences, { after }: Pair<CompiledKb>): Aspect[] =>
  columns.map((column) => aspectOfColumn(column, after.inputs.some(({ name }) => name === column.path[0]) ? 0 : 1));

/** Covers each set of cells by groups of its own. It stops once it has more than `most`. */
function cover({ columns }: FlatDifferences, sets: readonly ChangedCell[][], most: number): TableGroup[] {
  const groups: TableGroup[] = [];
  for (const cells of sets) {
    const boxes = cells.map(({ region }) => boxOf(region));
    for (const cell of cells) {
      const listed = groups.map(({ bands }) => boxOf(bands));
      const [rest] = uncovered(cell.region, listed, Infinity);
      if (!rest) continue;
      const grown = unlessThrown(OutOfSteps, () =>
        widened(columns, cell.region, (wide) => uncovered(wide, boxes, STEPS)),
      );
      const bands = grown ?? cell.region;
      const inside = cells.flatMap((each) =>
        each !== cell && touches(bands, boxOf(each.region))
          ? { ...each, region: narrowed(bands, boxOf(each.region)) }
          : [],
      );
      if (groups.push({ bands, cells: [{ ...cell, region: rest }, ...inside] }) > most) return groups;
    }
  }
  return groups;
}

/** Each has one outcome before and one after, unless that takes more than `most` groups and fewer would do without it. */
export function tableGroups(table: FlatDifferences, most: number): { groups: TableGroup[]; isComplete: boolean } {
  const byOutcome = [...groupBy(table.cells, ({ outcomes }) => JSON.stringify(outcomes)).values()];
  const exact = cover(table, byOutcome, 3 * most);
  const rough = exact.length > most && table.isComplete ? cover(table, [table.cells], 3 * most) : exact;
  const groups = rough.length < exact.length ? rough : exact;
  return { groups, isComplete: table.isComplete && groups.length <= 3 * most };
}
