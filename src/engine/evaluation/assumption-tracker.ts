import { allParts } from '../../kb/expressions.ts';
import { all, any, type Truth, truthOf } from '../../kb/logic.ts';
import type { Expression } from '../../kb/model.ts';
import { type Gap, mergeAll, type RuntimeValue } from '../../kb/values.ts';
import { MarkedRecord, type Trail } from '../facts/marked-record.ts';
import { type Evaluate, SideSlot, type Slots } from './scope.ts';

interface Tracking {
  /** Every fact that was assumed, whether or not anything reads it. */
  assumed: readonly string[];
  /** What has been read since the value that is being worked out was begun. */
  trail: Trail;
  /** No mark that is still to be cut lies past this place in the trail. */
  lastMark: number;
  /** The trail of each input and variable that has one. */
  bySlot: (Trail | undefined)[];
}

/** Whether an expression takes a fixed, short time. */
const isQuick = (test: Expression): boolean => allParts([test]).every(({ kind }) => kind !== 'call' && kind !== 'each');

/**
 * Notes which assumed facts each value was worked out from. A trail points to the trails of the values that were read,
 * so a running total over a long list copies nothing. While no fact is assumed, all of this does nothing.
 */
export class AssumptionTracker {
  /** False for rules that have no `assume`, whose closures then leave tracking out. */
  readonly isNeeded: boolean;
  readonly #slot: SideSlot<Tracking>;

  constructor(slot: number, isNeeded: boolean) {
    this.#slot = new SideSlot(slot);
    this.isNeeded = isNeeded;
  }

  /** The facts that were assumed, as `begin` was told. */
  assumedIn(slots: Slots): readonly string[] {
    return this.#slot.get(slots)?.assumed ?? [];
  }

  begin(slots: Slots, assumed: readonly string[], slotOf: ReadonlyMap<string, number>): void {
    if (assumed.length === 0) return;
    const bySlot: Tracking['bySlot'] = [];
    for (const path of assumed) {
      const slot = slotOf.get(path);
      if (slot !== undefined) bySlot[slot] = [path];
    }
    this.#slot.set(slots, { assumed, trail: [], lastMark: 0, bySlot });
  }

  /** For work whose assumptions nobody will ask about. */
  untracked<Result>(slots: Slots, work: () => Result): Result {
    const tracking = this.#slot.get(slots);
    this.#slot.set(slots, undefined);
    try {
      return work();
    } finally {
      this.#slot.set(slots, tracking);
    }
  }

  trailOf(slots: Slots, slot: number): Trail | undefined {
    return this.#slot.get(slots)?.bySlot[slot];
  }

  keep(slots: Slots, slot: number, trail: Trail | undefined): void {
    const tracking = this.#slot.get(slots);
    if (tracking) tracking.bySlot[slot] = trail;
  }

  note(slots: Slots, read: string | Trail | undefined): void {
    const tracking = read === undefined ? undefined : this.#slot.get(slots);
    if (!tracking) return;
    const { trail, lastMark } = tracking;
    // What is cut must be whole, so a read is not left out for repeating one from before the mark.
    if (trail.length <= lastMark || trail[trail.length - 1] !== read) trail.push(read as string | Trail);
  }

  /** For a value that is used whole, as when it is compared or reported. Gives the value back. */
  noteAllIn(slots: Slots, value: RuntimeValue): RuntimeValue {
    if (!(Array.isArray(value) || value instanceof Map) || !this.#slot.get(slots)) return value;
    if (value instanceof MarkedRecord) for (const path of value.assumed?.values() ?? []) this.note(slots, path);
    for (const part of value.values()) this.noteAllIn(slots, part);
    return value;
  }

  /** A place in the trail, for `cut`. */
  mark(slots: Slots): number {
    const tracking = this.#slot.get(slots);
    if (tracking) tracking.lastMark = tracking.trail.length;
    return tracking?.lastMark ?? 0;
  }

  /** Takes away what has been noted since the mark, and gives it. Undefined if that is nothing. */
  cut(slots: Slots, mark: number): Trail | undefined {
    const trail = this.#slot.get(slots)?.trail;
    if (!trail || trail.length <= mark) return undefined;
    // Most values pass on the one trail that they read.
    return trail.length === mark + 1 && Array.isArray(trail[mark]) ? (trail.pop() as Trail) : trail.splice(mark);
  }

  /** The assumed facts that these trails lead to, in the order of the facts. */
  factsBehind(slots: Slots, trails: Trail): string[] {
    const found = new Set<string | Trail>([trails]);
    for (const each of found) if (typeof each !== 'string') for (const next of each) found.add(next);
    return this.assumedIn(slots).filter((path) => found.has(path));
  }

  /** An `and` or an `or`. When one part settles it, it relies on that part alone, and on one without assumptions if it can. */
  combined(op: 'and' | 'or', tests: readonly Expression[], parts: readonly Evaluate[]): Evaluate<Truth> {
    const combine = op === 'and' ? all : any;
    const untracked: Evaluate<Truth> = (slots) => combine(parts, (part) => part(slots));
    if (!this.isNeeded || parts.length < 2) return untracked;
    const decisive = op === 'or';
    const areQuick = tests.map(isQuick);
    return (slots) => {
      if (!this.#slot.get(slots)) return untracked(slots);
      const start = this.mark(slots);
      let gaps: Gap[] | undefined;
      let settledBy: Trail | undefined;
      for (let at = 0; at < parts.length; at++) {
        // Looking on through a loop could turn one pass over a list into one for each item.
        if (settledBy && !areQuick[at]) continue;
        const mark = this.mark(slots);
        const truth = truthOf((parts[at] as Evaluate)(slots));
        if (typeof truth !== 'boolean') {
          gaps ??= [];
          gaps.push(truth);
        }
        if (truth !== decisive) continue;
        const own = this.cut(slots, mark);
        settledBy = own && (settledBy ?? own);
        if (own) continue;
        this.cut(slots, start);
        return decisive;
      }
      if (!settledBy) return (gaps && mergeAll(gaps)) ?? !decisive;
      this.cut(slots, start);
      this.note(slots, settledBy);
      return decisive;
    };
  }
}
