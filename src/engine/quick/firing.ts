import { sum } from '../../kb/calculations.ts';
import { attempt } from '../../kb/errors.ts';
import { truthOf } from '../../kb/logic.ts';
import type { Rule } from '../../kb/model.ts';
import { overrideName } from '../../kb/overrides.ts';
import { gapIn, type RuntimeValue } from '../../kb/values.ts';
import type { PreparedConclusion, PreparedVariable } from '../evaluation/prepared.ts';
import type { Program } from '../evaluation/program.ts';
import type { Slots } from '../evaluation/scope.ts';
import { scopeOf } from '../evaluation/scope.ts';
import { type Check, touches } from './checks.ts';
import { type Codes, encode } from './columns.ts';
import type { Contender, Step } from './step.ts';

/** Takes any step, rule by rule. */
export class Firing {
  readonly #program: Program;
  readonly #codes: Codes;
  /** The givers that apply to the variable in hand. */
  readonly #fired: PreparedConclusion[] = [];

  constructor(program: Program, codes: Codes) {
    this.#program = program;
    this.#codes = codes;
  }

  /** Undefined if that is in doubt. */
  #holds(checks: readonly Check[], rule: Rule, slots: Slots): boolean | undefined {
    let isInDoubt = false;
    for (let at = 0; at < checks.length; at++) {
      const check = checks[at] as Check;
      const code = this.#codes[check.column] as number;
      if (code >= check.low && code <= check.high) {
        if (check.spans !== undefined && !touches(check.spans, code, code)) return false;
      } else if (!Number.isNaN(code)) return false;
      else {
        const holds = this.#holdsWithoutCode(check, rule, slots);
        if (holds === false) return false;
        isInDoubt ||= holds === undefined;
      }
    }
    return isInDoubt ? undefined : true;
  }

  #holdsWithoutCode(check: Check, rule: Rule, slots: Slots): boolean | undefined {
    if (check.alternatives) {
      let isInDoubt = false;
      for (const checks of check.alternatives) {
        const holds = this.#holds(checks, rule, slots);
        if (holds) return true;
        isInDoubt ||= holds === undefined;
      }
      return isInDoubt ? undefined : false;
    }
    check.evaluate ??= this.#program.evaluator.prepare(check.test, scopeOf(rule));
    const truth = truthOf(check.evaluate(slots));
    return typeof truth === 'boolean' ? truth !== check.isNegated : undefined;
  }

  /** Fills `#fired` and gives how many those are, or -1 if a rule is in doubt. */
  #fire({ contenders, index, target }: Step, slots: Slots): number {
    const fired = this.#fired;
    const possible = index === undefined ? contenders.length : index.narrow(this.#codes);
    let count = 0;
    for (let at = 0, next = 0; at < possible && next < contenders.length; at++) {
      const position = index === undefined ? at : (index.possible[at] as number);
      if (position < next) continue;
      const contender = contenders[position] as Contender;
      const holds = index?.bounds.holds(position, this.#codes) ?? this.#holds(contender.checks, contender.rule, slots);
      if (holds === false) continue;
      if (holds === undefined) return -1;
      const { givers } = contender;
      for (let own = 0; own < givers.length; own++) fired[count++] = givers[own] as PreparedConclusion;
      next = contender.next;
    }
    if (count > 1 && target.hasOverrides) return this.#withoutOverridden(count);
    if (count === 0 && target.fallback !== undefined) fired[count++] = target.fallback;
    return count;
  }

  #withoutOverridden(count: number): number {
    const applying = this.#fired.slice(0, count);
    const losers = this.#program.overrides.overriddenBy(applying.map(({ rule }) => rule));
    let kept = 0;
    for (const giver of applying) if (!losers.has(overrideName(giver.rule))) this.#fired[kept++] = giver;
    return kept;
  }

  #valueOf(at: number, slots: Slots): RuntimeValue | undefined {
    const giver = this.#fired[at] as PreparedConclusion;
    if (giver.constant !== undefined) return giver.constant;
    const value = giver.value(slots);
    return gapIn(value) ? undefined : value;
  }

  #agreed(count: number, slots: Slots): RuntimeValue | undefined {
    const value = count === 0 ? null : this.#valueOf(0, slots);
    for (let at = 1; at < count; at++) if (this.#valueOf(at, slots) !== value) return undefined;
    return value;
  }

  #total(target: PreparedVariable, count: number, slots: Slots): RuntimeValue | undefined {
    const isList = target.variable.type.kind === 'list';
    const amounts: RuntimeValue[] = [];
    for (let at = 0; at < count; at++) {
      const amount = this.#valueOf(at, slots);
      if (amount === undefined) return undefined;
      if (!isList || !Array.isArray(amount)) amounts.push(amount);
      else for (let item = 0; item < amount.length; item++) amounts.push(amount[item] as RuntimeValue);
    }
    // Each item of a list was held to its type as it was given.
    if (isList) return amounts;
    const total = attempt<RuntimeValue | undefined>(
      () => target.fit(sum(amounts)),
      () => undefined,
    );
    return total === undefined || gapIn(total) ? undefined : total;
  }

  #idsOf(count: number): string[] {
    const fired = this.#fired;
    if (count === 1) return [(fired[0] as PreparedConclusion).rule.id];
    const ids: string[] = [];
    for (let at = 0; at < count; at++) {
      const { rule } = fired[at] as PreparedConclusion;
      if (at === 0 || rule !== (fired[at - 1] as PreparedConclusion).rule) ids.push(rule.id);
    }
    return ids;
  }

  /** False if a rule is in doubt, or some disagree. */
  take(step: Step, slots: Slots): boolean {
    const { target } = step;
    const count = this.#fire(step, slots);
    if (count < 0) return false;
    const value = target.adds ? this.#total(target, count, slots) : this.#agreed(count, slots);
    if (value === undefined) return false;
    slots[target.slot] = value;
    encode(step.columns, slots, this.#codes);
    step.ids = this.#idsOf(count);
    return true;
  }
}
