import { both, not, type Truth } from '../../kb/logic.ts';
import type { Rule } from '../../kb/model.ts';
import type { PreparedRule } from './prepared.ts';
import type { Program } from './program.ts';
import type { Slots } from './scope.ts';

/** How far a `first match` has been evaluated, and whether none of its rules so far holds. */
interface Cursor {
  round: number;
  next: number;
  noneHolds: Truth;
}

/** Whether rules apply, to the whole case or to the item that the slots are at. Each is tested once until `forget`. */
export class RuleTests {
  readonly #program: Program;
  readonly #slots: Slots;
  readonly #disabled: Rule | undefined;
  readonly #holds: Truth[];
  readonly #applies: Truth[];
  /** The round in which each entry was made. Counting rounds forgets them all at once, which is done for each item. */
  readonly #heldIn: number[];
  readonly #appliedIn: number[];
  readonly #cursors = new Map<number, Cursor>();
  #round = 1;

  constructor(program: Program, slots: Slots, disabled: Rule | undefined) {
    this.#program = program;
    this.#slots = slots;
    this.#disabled = disabled;
    const { length } = program.kb.rules;
    const grouped = program.firstMatches.size && length;
    [this.#holds, this.#applies] = [new Array(length), new Array(grouped)];
    [this.#heldIn, this.#appliedIn] = [new Array(length), new Array(grouped)];
  }

  forget(): void {
    this.#round++;
  }

  /** Whether a rule's own conditions hold. */
  holds({ rule, index, holds }: PreparedRule): Truth {
    if (this.#heldIn[index] !== this.#round) {
      this.#holds[index] = rule !== this.#disabled && holds(this.#slots);
      this.#heldIn[index] = this.#round;
    }
    return this.#holds[index] as Truth;
  }

  /** Whether they hold and no earlier rule of its `first match` takes its place. */
  applies(prepared: PreparedRule): Truth {
    const { firstMatch } = prepared.rule;
    if (firstMatch === undefined) return this.holds(prepared);
    let cursor = this.#cursors.get(firstMatch);
    if (cursor?.round !== this.#round) {
      cursor = { round: this.#round, next: 0, noneHolds: true };
      this.#cursors.set(firstMatch, cursor);
    }
    const group = this.#program.firstMatches.get(firstMatch) ?? [];
    while (this.#appliedIn[prepared.index] !== this.#round && cursor.noneHolds !== false) {
      const member = group[cursor.next++] as PreparedRule;
      const holds = this.holds(member);
      this.#applies[member.index] = holds !== false && both(cursor.noneHolds, holds);
      this.#appliedIn[member.index] = this.#round;
      if (holds !== false) cursor.noneHolds = both(cursor.noneHolds, not(holds));
    }
    return this.#appliedIn[prepared.index] === this.#round && (this.#applies[prepared.index] as Truth);
  }
}
