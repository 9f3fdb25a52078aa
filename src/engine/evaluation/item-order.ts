/** The order of the items of one `for each`, which `position` and `before` go by. */
import type { LinkedBlock } from '../../kb/blocks.ts';
import { attempt } from '../../kb/errors.ts';
import { truthOf } from '../../kb/logic.ts';
import { sortedByKeys } from '../../kb/sorting.ts';
import { type Gap, isGap, mergeAll, mergeGaps, type RuntimeValue } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { ticked } from '../../util/wording.ts';
import type { Trail } from '../facts/marked-record.ts';
import type { AssumptionTracker } from './assumption-tracker.ts';
import type { Item, ItemGroup } from './items.ts';
import { type Evaluate, failing, isNone, type Scope, type SideSlot, type Slots } from './scope.ts';
import { type StepCounter, stepsIn } from './step-counter.ts';

/** What an order needs of the `Evaluator`. */
interface Preparer {
  steps: StepCounter;
  assumptions: AssumptionTracker;
  prepare(expression: NonNullable<LinkedBlock['where']>, scope: Scope): Evaluate;
}

/** The items of one list that pass a block's `where`, or still may, in the block's order. */
export interface Sequence {
  items: Item[];
  /** By `Item.index`: how many items are ahead of it, or the gap that keeps this from being known. None if it is left out. */
  ahead: (number | Gap | undefined)[];
  trail: Trail | undefined;
  /** For each summary of `before(…)`, what it comes to for the first 0, 1, 2… items. */
  summaries: Map<object, Summary[]>;
}

export interface Summary {
  value: RuntimeValue;
  trail: Trail | undefined;
}

/** Works out the keys of an `order by`. A key that is none fails, naming the `current` item of a block. */
export function keysOf(
  { order = [] }: Pick<LinkedBlock, 'order'>,
  scope: Scope,
  preparer: Preparer,
  current?: SideSlot<Item>,
): Evaluate<RuntimeValue[]> {
  const keys = order.map(({ key }) => {
    const [evaluate, fail] = [preparer.prepare(key, scope), failing(key, scope)];
    const whose = (item: Item | undefined) => (item ? ` for ${ticked(item.path)}` : '');
    return (slots: Slots) =>
      evaluate(slots) ?? fail(`${isNone(key)}${whose(current?.get(slots))}, so the items cannot be put in order`);
  });
  return (slots) => keys.map((key) => key(slots));
}

export class ItemOrder {
  readonly #block: LinkedBlock;
  readonly #current: SideSlot<Item>;
  readonly #preparer: Preparer;
  readonly #scope: Scope;
  readonly #where: Evaluate;
  readonly #keys: Evaluate<RuntimeValue[]>;
  readonly #sequences = new WeakMap<ItemGroup, Sequence>();

  /** `current` holds the item that the block is at. */
  constructor(block: LinkedBlock, number: number, current: SideSlot<Item>, preparer: Preparer) {
    this.#block = block;
    this.#current = current;
    this.#preparer = preparer;
    this.#scope = { owner: `for each ${block.item}`, place: block.place, block: number };
    this.#where = block.where ? preparer.prepare(block.where, this.#scope) : () => true;
    this.#keys = keysOf(block, this.#scope, preparer, current);
  }

  /** The slots must be at an item of the group, or at the item that owns it. */
  sequenceOf(group: ItemGroup, slots: Slots): Sequence {
    return cached(this.#sequences, group, () => this.#sort(group, slots));
  }

  #sort({ items, gap: listGap }: ItemGroup, slots: Slots): Sequence {
    const { steps, assumptions } = this.#preparer;
    const { where, order = [] } = this.#block;
    const [current, mark] = [this.#current.get(slots), assumptions.mark(slots)];
    steps.spend(slots, items.length * stepsIn(where, ...order.map(({ key }) => key)), this.#scope.owner);
    const entries = items.flatMap((item) => {
      this.#current.set(slots, item);
      const kept = truthOf(this.#where(slots));
      return kept === false ? [] : { item, kept, keys: this.#keys(slots) };
    });
    this.#current.set(slots, current);

    // An item whose key has a gap could stand anywhere.
    const unplaced = entries.filter(({ keys }) => keys.some(isGap));
    let gap = listGap ?? mergeAll(unplaced.flatMap(({ kept, keys }) => [kept, ...keys].filter(isGap)));
    // Only an edited export can have keys without an order.
    const unsorted = (reason: string) => {
      gap = failing(this.#block.list, this.#scope)(reason);
      return entries;
    };
    const sorted = gap || order.length === 0 ? entries : attempt(() => sortedByKeys(entries, order), unsorted);
    const ahead: Sequence['ahead'] = [];
    for (const [count, { item, kept }] of sorted.entries()) {
      ahead[item.index] = gap ?? count;
      if (kept !== true) gap = steps.spendOnGap(slots, mergeGaps(gap, kept), this.#scope.owner);
    }
    return { items: sorted.map(({ item }) => item), ahead, trail: assumptions.cut(slots, mark), summaries: new Map() };
  }

  groupAt(slots: Slots): ItemGroup {
    return (this.#current.get(slots) as Item).group;
  }

  /** Whether the block's `where` is false for the current item. */
  leavesOut(slots: Slots): boolean {
    return truthOf(this.#where(slots)) === false;
  }

  /** The sequence that the current item is in, and how many of its items are ahead of that one. */
  placeOf(slots: Slots): { sequence: Sequence; ahead: number | Gap } {
    const item = this.#current.get(slots) as Item;
    const sequence = this.sequenceOf(item.group, slots);
    this.#preparer.assumptions.note(slots, sequence.trail);
    // Only an explanation asks about an item that the `where` leaves out.
    const ahead = sequence.ahead[item.index] ?? failing(this.#block.list, this.#scope)('this item is not in the block');
    return { sequence, ahead };
  }
}
