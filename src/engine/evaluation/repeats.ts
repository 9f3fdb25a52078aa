/** Spares the work of a loop that comes to the same for many items, such as the total of the list that a block goes through. */
import { Day } from '../../kb/dates.ts';
import { partsOf, pathOf } from '../../kb/expressions.ts';
import type { Expression } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';
import type { RuntimeValue } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { uniqueBy } from '../../util/collections.ts';
import type { Trail } from '../facts/marked-record.ts';
import type { AssumptionTracker } from './assumption-tracker.ts';
import { type Evaluate, SideSlot, type Slots } from './scope.ts';

/** What is known for one run of keys, and for those that go on from it. */
interface Entry<Held> {
  held?: Held;
  byValue?: Map<unknown, Entry<Held>>;
  /** A list that was made for one item must not be kept for being a key. */
  byIdentity?: WeakMap<object, Entry<Held>>;
}

function follow<Held>(entry: Entry<Held>, key: unknown, make: () => Entry<Held>): Entry<Held> {
  if (typeof key === 'object' && key !== null) {
    entry.byIdentity ??= new WeakMap();
    return cached(entry.byIdentity, key, make);
  }
  entry.byValue ??= new Map();
  return cached(entry.byValue, key, make);
}

/** For one expression. Past this it starts afresh, since keys that are all different would only fill memory. */
const MAX_ENTRIES = 1000;

/** The items and parameters that an expression reads from around it, each with the fields that it reads of them. */
export function localsReadBy(whole: Expression): Expression[] {
  const within = (part: Expression, own: readonly string[]): Expression[] => {
    const [name] = pathOf(part, 'local') ?? [];
    if (name !== undefined) return own.includes(name) ? [] : [part];
    const inside = part.kind === 'each' ? [...own, part.item] : own;
    return partsOf(part).flatMap((inner, at) => within(inner, at > 0 ? inside : own));
  };
  return uniqueBy(within(whole, []), printExpression);
}

/** Within one run a value never changes once it has been read, so an expression depends on its locals alone. */
export class Repeats {
  readonly #slot: SideSlot<Map<object, Entry<unknown> & { count: number }>>;
  readonly #assumptions: AssumptionTracker;

  constructor(slot: number, assumptions: AssumptionTracker) {
    this.#slot = new SideSlot(slot);
    this.#assumptions = assumptions;
  }

  /** Nothing is remembered before this. */
  begin(slots: Slots): void {
    this.#slot.set(slots, new Map());
  }

  /** For work that leaves out something that a later use of its results would need. */
  apart<Result>(slots: Slots, work: () => Result): Result {
    const known = this.#slot.get(slots);
    if (known) this.begin(slots);
    try {
      return work();
    } finally {
      this.#slot.set(slots, known);
    }
  }

  /** The entry for what these keys come to now, and for the assumptions behind them. */
  entryFor<Held>(slots: Slots, keys: readonly Evaluate<unknown>[]): { held?: Held } | undefined {
    const known = this.#slot.get(slots);
    if (!known) return undefined;
    if ((known.get(keys)?.count ?? Infinity) > MAX_ENTRIES) known.set(keys, { count: 0 });
    const root = known.get(keys) as Entry<Held> & { count: number };
    const make = (): Entry<Held> => {
      root.count++;
      return {};
    };
    let entry: Entry<Held> = root;
    for (const key of keys) {
      const mark = this.#assumptions.mark(slots);
      const value = key(slots);
      const trail = this.#assumptions.cut(slots, mark);
      if (trail) entry = follow(entry, trail, make);
      entry = follow(entry, value instanceof Day ? value.count : value, make);
    }
    return entry;
  }

  /** Evaluates once for all the times that the keys come to the same. */
  remembered(evaluate: Evaluate, keys: readonly Evaluate<unknown>[]): Evaluate {
    const assumptions = this.#assumptions;
    return (slots) => {
      const entry = this.entryFor<{ value: RuntimeValue; trail: Trail | undefined }>(slots, keys);
      if (!entry) return evaluate(slots);
      if (!entry.held) {
        const mark = assumptions.mark(slots);
        entry.held = { value: evaluate(slots), trail: assumptions.cut(slots, mark) };
      }
      assumptions.note(slots, entry.held.trail);
      return entry.held.value;
    };
  }
}
