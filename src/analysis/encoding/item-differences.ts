/** Whether something comes out differently for the items of two encodings of the same facts. */
import type { ItemList } from '../../kb/blocks.ts';
import { countTrue } from '../solver/arithmetic.ts';
import { and, anyOf, eq, FALSE, not, or, type Term, variable } from '../solver/terms.ts';
import type { Subject, SymbolicGroup, SymbolicItem } from './items.ts';
import { lengthOf } from './unseen.ts';

/** For each member, how many of those before it are present. */
const placesIn = ({ given: { members } }: SymbolicGroup): Term[] =>
  members.map((_, at) => countTrue(members.slice(0, at).map(({ present }) => present)));

/**
 * Holds where two items at the same position pass `test`, or where the lists differ in length or in having a gap.
 * `lists` is the list of those items as each encoding has it.
 */
export function someUnlike(
  [a, b]: [Subject, Subject],
  lists: [ItemList | undefined, ItemList | undefined],
  test: (a: Subject, b: Subject) => Term,
): Term {
  const [first, second] = [a.groupTowards(lists[0]), b.groupTowards(lists[1])];
  if (!first || !second) return test(a, b);
  const inner = (x: Subject, y: Subject) => someUnlike([x, y], lists, test);
  const gapsDiffer = not(eq(first.value.gap, second.value.gap));
  const lengthsDiffer = not(eq(lengthOf(first.given), lengthOf(second.given)));
  const areSame =
    first.identities.length === second.identities.length &&
    first.identities.every((id, at) => id === second.identities[at]);
  if (areSame) {
    const twinOf = ({ index, isTypical }: SymbolicItem) =>
      (isTypical ? second.typical : second.exact)[index] as Subject;
    return or(
      gapsDiffer,
      lengthsDiffer,
      first.some((item) => inner(item, twinOf(item))),
    );
  }
  const [places, others] = [placesIn(first), placesIn(second)];
  const pairs = first.exact.flatMap((x) =>
    second.exact.map((y) =>
      and(first.has(x), second.has(y), eq(places[x.index] as Term, others[y.index] as Term), inner(x, y)),
    ),
  );
  // Nothing says which unseen items of two different lists stand at the same position.
  const isLong = or(first.isLong, second.isLong);
  return or(gapsDiffer, lengthsDiffer, anyOf(pairs), isLong === FALSE ? FALSE : and(isLong, variable('Bool')));
}
