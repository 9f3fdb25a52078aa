/** What the rules of blocks add to a variable of the case, or of an item around theirs, once for each item. */
import type { Concluding } from '../../engine/evaluation/prepared.ts';
import { groupBy } from '../../util/collections.ts';
import { ite, TRUE, ZERO } from '../solver/terms.ts';
import type { Subject, SymbolicGroup } from './items.ts';
import { endToEnd } from './list-functions.ts';
import { joined, sumOfItems } from './lists.ts';
import { totalOf } from './precision.ts';
import type { Settled } from './settle.ts';
import { firstGap, gapWhen, itemsOf, listIn, NO_GAP, type Sym, scalar, termIn, valued, withGaps } from './symbolic.ts';
import { gapAmong } from './unseen.ts';

/**
 * The total before it is fitted to the variable's type. `ownTotalOf` settles the rules that stand in the blocks of one
 * subject's list, since a rule overrides another only for the item that it applies to.
 */
export function totalOver(
  subject: Subject,
  concluding: readonly Concluding[],
  isList: boolean,
  ownTotalOf: (subject: Subject) => Settled,
): Sym {
  const own = ownTotalOf(subject);
  const claims = groupBy(own.claims, ({ rule }) => rule);
  const parts = concluding.flatMap((part) => {
    if (!('inside' in part)) {
      const made = claims.get(part.rule)?.splice(0) ?? [];
      return made.map(({ fires, value }) => ({ when: fires, value, lacks: NO_GAP }));
    }
    const group = subject.groups.get(part.block.itemList) as SymbolicGroup;
    const totalFor = (item: Subject) => totalOver(item, part.inside, isList, ownTotalOf);
    const totals = listIn(group.map(totalFor));
    const unknown = group.standIn ? gapWhen(group.value.gap, totalFor(group.standIn)) : NO_GAP;
    const lacks = firstGap([unknown, gapAmong(totals, itemsOf(totals))]);
    return {
      when: TRUE,
      value: isList ? endToEnd(totals) : sumOfItems(totals),
      lacks,
    };
  });
  const total = isList
    ? valued(joined(parts.map(({ when, value }) => ({ when, list: listIn(value) }))))
    : scalar('number', totalOf(parts.map(({ when, value }) => ite(when, termIn(value), ZERO))));
  return withGaps(total, own.value, ...parts.map(({ lacks }) => lacks));
}
