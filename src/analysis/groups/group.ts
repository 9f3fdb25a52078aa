import { call, joined, numeral, operation } from '../../kb/build-expressions.ts';
import type { Expression } from '../../kb/model.ts';
import { addIntervals, containsAll, type Intervals } from '../../util/intervals.ts';
import { type Aspect, conditionOn, isLine, type Loop, type Region } from './aspect.ts';

/** Some cases. With a loop, they are those in which one and the same item passes all the tests of items. */
export interface Group {
  region: Region;
  loop: Loop | undefined;
  /** A condition that they meet too, since nothing is known of the others. */
  scope?: Expression | undefined;
  /** The proof goes only as far as this many items of these lists. Longer ones are likely to belong too. */
  bounds?: { lists: Expression[]; items: number } | undefined;
}

/** A range with two ends is nearly always what has changed, so it comes first. Of comparisons, lower limits do. */
function rankOf([{ column, sides }, bands]: [Aspect, Intervals]): number {
  const [from = 0, past = 0] = bands;
  if (sides) return from > 0 ? 2 : 3;
  return isLine(column) && from > 0 && past < column.ends.length ? 0 : 1;
}

/** Each test of the whole case, or each of an item. */
export const testsOf = ({ region }: Group, ofItem: boolean) =>
  [...region].filter(([{ loop }]) => !!loop === ofItem).sort((a, b) => rankOf(a) - rankOf(b));

export const itemCondition = (group: Group): Expression =>
  joined(
    'and',
    testsOf(group, true).map((test) => conditionOn(...test)),
  );

export const forEach = ({ item, list }: Pick<Loop, 'item' | 'list'>, value: Expression): Expression => ({
  kind: 'each',
  item,
  list,
  value,
});

/** Holds if some item passes the test. */
export const forSomeItem = (loop: Loop, test: Expression): Expression =>
  loop.chain.reduceRight(
    (inner, each) =>
      inner.kind === 'boolean'
        ? operation('>', call('count', each.list), numeral(0))
        : call('any', forEach(each, inner)),
    test,
  );

export const boundsOf = ({ bounds }: Group): Expression[] =>
  bounds?.lists.map((list) => operation('<=', call('count', list), numeral(bounds.items))) ?? [];

export const conditionOf = (group: Group): Expression =>
  joined('and', [
    ...(group.scope ? [group.scope] : []),
    ...testsOf(group, false).map((test) => conditionOn(...test)),
    ...(group.loop ? [forSomeItem(group.loop, itemCondition(group))] : []),
    ...boundsOf(group),
  ]);

export const hasNarrowerTests = (inner: Group, outer: Group): boolean =>
  (!outer.bounds || !!inner.bounds) &&
  (!outer.loop || inner.loop === outer.loop) &&
  [...outer.region].every(([aspect, bands]) => containsAll(bands, inner.region.get(aspect) ?? [-1, 0]));

const MAX_RANGES = 3;

/** The two as one, if they differ in just one test and that stays short. */
export function merged(a: Group, b: Group): Group | undefined {
  const aspects = [...new Set([...a.region.keys(), ...b.region.keys()])];
  const [aspect, second] = aspects.filter((each) => String(a.region.get(each)) !== String(b.region.get(each)));
  if (!aspect || second || a.loop !== b.loop || a.scope !== b.scope || a.bounds || b.bounds) return undefined;
  const [own, theirs] = [a.region.get(aspect), b.region.get(aspect)];
  const bands = own && theirs && addIntervals([...own], theirs);
  if (!bands || String(bands) === String(aspect.column.all)) return undefined;
  if (isLine(aspect.column) && bands.length > 2 * MAX_RANGES) return undefined;
  return { ...a, region: new Map<Aspect, number[]>(a.region).set(aspect, bands) };
}
