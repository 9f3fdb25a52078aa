/** Formulas for `position` and `before`. They mirror the engine's `item-order.ts`. */
import type { LinkedBlock } from '../../kb/blocks.ts';
import { cached } from '../../util/cache.ts';
import { countTrue, plus } from '../solver/arithmetic.ts';
import { and, eq, FALSE, le, lt, not, number, ONE, type Term, ZERO } from '../solver/terms.ts';
import type { ExpressionEncoder, Frame, ItemPlace } from './expressions.ts';
import type { SymbolicGroup, SymbolicItem } from './items.ts';
import { aheadOf } from './sorting.ts';
import type { Spellings } from './spellings.ts';
import {
  choose,
  firstGap,
  gapWhen,
  NO_GAP,
  type Sym,
  type SymbolicGap,
  type SymbolicMember,
  scalar,
  termsIn,
  valued,
  withGaps,
} from './symbolic.ts';
import { ALWAYS, isNo, type SymbolicTruth } from './truth.ts';
import { belongTo, freeLike, freeTerm, gapAmong } from './unseen.ts';

/** An item, with whether it passes the block's `where`, and the keys of its `order by`. */
interface Entry {
  item: SymbolicItem;
  kept: SymbolicTruth;
  keys: Sym[];
  /** A gap in a key, with which it could stand anywhere. */
  unplaced: SymbolicGap;
}

/** What an order needs of the rules. */
export interface OrderHost {
  encoder: ExpressionEncoder;
  spellings: Spellings;
  frameFor(item: SymbolicItem): Frame;
  /** Reads a concluded field of an item that is somewhere ahead of a typical one. */
  readEarlier(read: () => Sym): Sym;
}

const listWith = (members: SymbolicMember[], unseen: Term): Sym => valued({ kind: 'list', members, unseen });

/** The order that one block puts the items of one list in. */
export class SymbolicOrder {
  readonly #block: LinkedBlock;
  readonly #group: SymbolicGroup;
  readonly #host: OrderHost;
  readonly #entries = new Map<SymbolicItem, Entry>();
  #ahead: Term[][] | undefined;
  #sorted: Sym[] | undefined;

  constructor(block: LinkedBlock, group: SymbolicGroup, host: OrderHost) {
    this.#block = block;
    this.#group = group;
    this.#host = host;
  }

  entryOf(item: SymbolicItem): Entry {
    const { encoder } = this.#host;
    const { where, order = [] } = this.#block;
    const encode = (): Entry => {
      const kept = where ? encoder.truth(where) : ALWAYS;
      const keys = order.map(({ key }) => {
        const value = encoder.value(key);
        return withGaps(value, value, encoder.failing(key)(value.none));
      });
      return { item, kept, keys, unplaced: gapWhen(not(isNo(kept)), firstGap(keys)) };
    };
    return cached(this.#entries, item, () => encoder.within(this.#host.frameFor(item), encode));
  }

  placeOf(item: SymbolicItem): ItemPlace {
    if (item.isStandIn) return { position: () => item.record, before: () => item.record };
    return item.isTypical ? this.#anyPlace(item) : this.#exactPlace(item);
  }

  #isPresent({ index }: SymbolicItem): Term {
    return this.#group.given.members[index]?.present ?? FALSE;
  }

  #isIn({ item, kept }: Entry): Term {
    return and(this.#isPresent(item), not(isNo(kept)));
  }

  /** For each exact item, whether it is in the block and stands before this one. Ties keep the order of the list. */
  #aheadOf(item: SymbolicItem): Term[] {
    const entries = this.#group.exact.map((each) => this.entryOf(each));
    this.#host.encoder.spend(entries.length);
    const keys = entries.map((entry) => entry.keys);
    this.#ahead ??= aheadOf(keys, this.#block.order ?? [], this.#host.spellings);
    return entries.map((entry, at) => and(this.#isIn(entry), this.#ahead?.[at]?.[item.index] as Term));
  }

  /** The first item of the block, the second and so on. */
  #inOrder(): Sym[] {
    const { exact } = this.#group;
    const isAt = (item: SymbolicItem, place: number) =>
      and(this.#isIn(this.entryOf(item)), eq(countTrue(this.#aheadOf(item)), number(place)));
    this.#sorted ??= exact
      .slice(1)
      .map((_, place) => choose(exact.map((item) => ({ when: isAt(item, place), value: item.record }))));
    return this.#sorted;
  }

  #exactPlace(item: SymbolicItem): ItemPlace {
    const entries = this.#group.exact.map((each) => this.entryOf(each));
    const flags = this.#aheadOf(item);
    const gap = firstGap([
      ...entries.map((entry) => gapWhen(this.#isPresent(entry.item), entry.unplaced)),
      ...entries.map(({ kept }, at) => gapWhen(flags[at] as Term, kept)),
    ]);
    const ahead = countTrue(flags);
    return {
      position: () => withGaps(scalar('number', plus(ahead, ONE)), gap),
      before: (inAnyOrder) => {
        const members =
          inAnyOrder || !this.#block.order
            ? entries.map((entry, at) => ({ present: flags[at] as Term, item: entry.item.record }))
            : this.#inOrder().map((record, place) => ({ present: lt(number(place), ahead), item: record }));
        const possible = members.filter(({ present }) => present !== FALSE);
        return withGaps(listWith(possible, ZERO), gap);
      },
    };
  }

  /** Any number of items may be ahead of a typical item, and all of them are unseen. */
  #anyPlace(item: SymbolicItem): ItemPlace {
    const group = this.#group;
    const entries = group.typical.map((each) => this.entryOf(each));
    const parts = [
      item.identity,
      ...entries.flatMap(({ kept, keys }) => [kept.gap, kept.value, ...keys.flatMap(termsIn)]),
    ];
    const directions = JSON.stringify(this.#block.order?.map(({ descending, exact }) => [descending, exact]));
    const ahead = freeTerm('Int', `ahead ${directions}`, parts);
    ahead.laws ??= [le(ZERO, ahead)];
    const isHeldUp = freeTerm('Bool', `held up ${directions}`, parts);
    belongTo(item.identity, [ahead, isHeldUp]);
    const gaps = entries.map(({ kept, unplaced }) => firstGap([unplaced, kept]));
    const anyGap = { ...item.record, ...gapAmong(group.given, gaps) };
    const gap = anyGap.gap === FALSE ? NO_GAP : gapWhen(isHeldUp, group.copier('earlier').sym(anyGap));
    return {
      position: () => withGaps(scalar('number', plus(ahead, ONE)), gap),
      before: () => {
        const copier = group.copier('earlier');
        // A member that is written out as absent would be dropped, and could not stand for the unseen items.
        const present = freeTerm('Bool', 'never', [ahead]);
        present.laws ??= [not(present)];
        const members = group.typical.map(({ record }) => {
          const copy = copier.sym(record, this.#host.readEarlier);
          // A copy shares what is left free with its original, so the copy of this very item cannot stand for all others.
          return { present, item: group.typical.length > 1 ? copy : freeLike(copy, 'earlier', termsIn(copy)) };
        });
        return withGaps(listWith(members, ahead), gap);
      },
    };
  }
}
