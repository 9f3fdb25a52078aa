import { both, not, type Truth } from '../../kb/logic.ts';
import type { Rule } from '../../kb/model.ts';
import { Unknown } from '../../kb/values.ts';
import { VariableCycle } from './cycle.ts';
import type { Slots } from './evaluator.ts';
import type { PreparedRule, PreparedVariable } from './prepared.ts';
import type { Program } from './program.ts';
import { type RuleClaim, type Settlement, settle } from './settle.ts';

/** How far a `first match` has been evaluated, and whether none of its rules so far holds. */
interface Cursor {
  next: number;
  noneHolds: Truth;
}

/** One pass of a program over one set of facts. */
export class Run {
  readonly program: Program;
  readonly slots: Slots;
  readonly settlements = new Map<string, Settlement>();
  readonly #disabled: Rule | undefined;
  readonly #holds: Truth[];
  readonly #applies: Truth[];
  readonly #longGaps = new Set<Unknown>();
  readonly #cursors = new Map<number, Cursor>();
  #waitingRules: Map<string, Set<Rule>> | undefined;

  /** `disabled` is a rule to leave out, to see what depends on it. */
  constructor(program: Program, inputs: Slots, goal: string | undefined, disabled?: Rule) {
    this.program = program;
    this.#disabled = disabled;
    this.slots = inputs;
    program.evaluator.steps.begin(inputs);
    this.#holds = new Array(program.kb.rules.length);
    this.#applies = new Array(program.firstMatches.size && program.kb.rules.length);
    if (disabled) this.#holds[program.rules.get(disabled)?.index ?? -1] = false;
    for (const step of program.plan(goal)) {
      if (step instanceof VariableCycle) {
        const settled = step.settle(this.slots, (member, claims) => this.#settle(member, claims), disabled);
        step.members.forEach((member, at) => {
          this.#record(member, settled[at] as Settlement);
        });
      } else {
        this.#record(step, this.#settle(step, this.#claimsOn(step)));
      }
    }
  }

  settlementOf(name: string): Settlement {
    return this.settlements.get(name) as Settlement;
  }

  #record(target: PreparedVariable, settlement: Settlement): void {
    const { gap } = settlement;
    // In a long chain each variable may have its own copy of the missing facts, so large copies cost steps.
    if (gap instanceof Unknown && gap.missing.size > 100 && !this.#longGaps.has(gap)) {
      this.#longGaps.add(gap);
      this.program.evaluator.steps.spend(this.slots, gap.missing.size, target.variable.name);
    }
    this.settlements.set(target.variable.name, settlement);
    this.slots[target.slot] = settlement.value;
  }

  #settle(target: PreparedVariable, claims: RuleClaim[]): Settlement {
    const { fallback } = target;
    const byDefault = (): RuleClaim | undefined =>
      fallback && fallback.rule !== this.#disabled
        ? { rule: fallback.rule, applies: true, value: fallback.value(this.slots) }
        : undefined;
    return settle(target, claims, byDefault, this.program.overrides);
  }

  /** Whether a rule's own conditions hold. */
  holds({ index, holds }: PreparedRule): Truth {
    this.#holds[index] ??= holds(this.slots);
    return this.#holds[index];
  }

  /** Whether they hold and no earlier rule of its `first match` takes its place. */
  applies(prepared: PreparedRule): Truth {
    const { firstMatch } = prepared.rule;
    if (firstMatch === undefined) return this.holds(prepared);
    const cursor = this.#cursors.get(firstMatch) ?? { next: 0, noneHolds: true };
    this.#cursors.set(firstMatch, cursor);
    const group = this.program.firstMatches.get(firstMatch) ?? [];
    while (this.#applies[prepared.index] === undefined && cursor.noneHolds !== false) {
      const member = group[cursor.next++] as PreparedRule;
      const holds = this.holds(member);
      this.#applies[member.index] = holds !== false && both(cursor.noneHolds, holds);
      if (holds !== false) cursor.noneHolds = both(cursor.noneHolds, not(holds));
    }
    return this.#applies[prepared.index] ?? false;
  }

  #claimsOn(target: PreparedVariable): RuleClaim[] {
    const claims: RuleClaim[] = [];
    for (const conclusion of target.conclusions) {
      const applies = this.applies(conclusion);
      if (applies === false) continue;
      const isCatchAll = applies !== true && this.holds(conclusion) === true && this.#onlyYieldsTo(conclusion, claims);
      claims.push({ rule: conclusion.rule, applies, value: conclusion.value(this.slots), isCatchAll });
    }
    return claims;
  }

  #onlyYieldsTo({ rule, index }: PreparedRule, claims: readonly RuleClaim[]): boolean {
    const claiming = new Set(claims.map((claim) => claim.rule));
    const group = this.program.firstMatches.get(rule.firstMatch ?? 0) ?? [];
    return group.every((other) => other.index >= index || claiming.has(other.rule) || this.holds(other) === false);
  }

  /** Puts first the facts that most open rules wait for, and keeps the declared order among equals. */
  mostInformativeFirst(missing: Iterable<string>): string[] {
    const facts = [...missing];
    if (facts.length < 2) return facts;
    this.#waitingRules ??= this.#countWaitingRules();
    const waiting = this.#waitingRules;
    const { slotOf } = this.program;
    const position = (fact: string) => slotOf.get(fact) ?? slotOf.get(fact.replace(/[.[].*/, '')) ?? slotOf.size;
    const count = (fact: string) => waiting.get(fact)?.size ?? 0;
    return facts
      .map((fact) => ({ fact, count: count(fact), position: position(fact), path: padded(fact) }))
      .sort((a, b) => b.count - a.count || a.position - b.position || (a.path < b.path ? -1 : 1))
      .map(({ fact }) => fact);
  }

  #countWaitingRules(): Map<string, Set<Rule>> {
    const waiting = new Map<string, Set<Rule>>();
    for (const settlement of this.settlements.values()) {
      for (const { claim, gap } of settlement.waiting) {
        if (!(gap instanceof Unknown)) continue;
        for (const fact of gap.missing) waiting.set(fact, (waiting.get(fact) ?? new Set<Rule>()).add(claim.rule));
      }
    }
    return waiting;
  }
}

/** `bags[2]` comes before `bags[10]`. */
const padded = (path: string): string => path.replace(/(?<=\[)\d+/g, (position) => position.padStart(9, '0'));
