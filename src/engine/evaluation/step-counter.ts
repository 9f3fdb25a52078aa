import { BigNumber } from '../../kb/big-numbers.ts';
import { HornbookError } from '../../kb/errors.ts';
import { isOperation, operands, partsOf, walk } from '../../kb/expressions.ts';
import { MAX_FRACTION_DIGITS, MAX_STEPS, MAX_STEPS_EXPLAINING, withCommas } from '../../kb/limits.ts';
import type { Expression } from '../../kb/model.ts';
import { constantOf, type Gap, type RuntimeValue, Unknown } from '../../kb/values.ts';

/** The steps for each item of a value that stays in memory, and of one that is only compared or passed on. */
export const COST_TO_STORE = 1;
export const COST_TO_READ = 1 / 32;

/** A fractional power takes about a millisecond. */
const POWER_STEPS = 300;

/** A step is this many digits of one long fraction, or this many pairs of digits from two of them. */
const DIGITS_IN_A_STEP = 100;
const PAIRS_IN_A_STEP = 20_000;

/** For a refusal, since what makes such a decision too large is the facts that it lacks. */
export const waitsFor = ({ missing }: Unknown): string =>
  `which waits for ${withCommas(missing.size)} missing facts, such as \`${missing.values().next().value}\`; give more of them`;

export class TooManySteps extends HornbookError {
  readonly #reached: string;

  constructor(reached: string, what = 'decision', limit = MAX_STEPS) {
    super(`this ${what} takes more than ${withCommas(limit)} steps, which is the limit; ${reached}`);
    this.#reached = reached;
  }

  whileExplaining(): TooManySteps {
    return new TooManySteps(this.#reached, 'explanation', MAX_STEPS_EXPLAINING);
  }
}

/**
 * Counts the steps of a decision and stops it at the limit, since a few short rules can ask for more work than any
 * machine could do. The count is kept in one of the slots.
 */
export class StepCounter {
  readonly #slot: number;
  readonly #countedGaps = new WeakSet<Gap>();

  constructor(slot: number) {
    this.#slot = slot;
  }

  begin(slots: RuntimeValue[]): void {
    slots[this.#slot] = 0;
  }

  beginExplaining(slots: RuntimeValue[]): void {
    slots[this.#slot] = MAX_STEPS - MAX_STEPS_EXPLAINING;
  }

  /** `owner` is the rule, function or variable that is being worked out. `why` ends the message of a refusal. */
  spend(slots: RuntimeValue[], steps: number, owner: string, why = ''): void {
    const spent = ((slots[this.#slot] as number | undefined) ?? 0) + steps;
    slots[this.#slot] = spent;
    if (spent > MAX_STEPS) throw new TooManySteps(`it had got to \`${owner}\`${why}`);
  }

  /**
   * For a calculation with these values, whose result may be `growth` times as long. Cancelling two long fractions takes
   * time proportional to the product of their lengths. A sum of many cancels only until its denominator reaches the limit.
   */
  spendOnArithmetic(slots: RuntimeValue[], values: readonly RuntimeValue[], owner: string, growth = 1): void {
    let all = 0;
    let longest = 0;
    for (const value of values) {
      if (!(value instanceof BigNumber)) continue;
      all += value.value.digits;
      longest = Math.max(longest, value.value.digits);
    }
    if (all === 0) return;
    const pairs = Math.min(all - longest, Math.max(longest, MAX_FRACTION_DIGITS)) * longest;
    // Only a huge or tiny number exceeds the limit for a fraction, and each of its digits takes longer.
    const slowness = Math.max(1, (growth * longest) / MAX_FRACTION_DIGITS) ** 1.5;
    this.spend(slots, (slowness * growth * all) / DIGITS_IN_A_STEP + pairs / PAIRS_IN_A_STEP, owner);
  }

  /** In a long chain each value may have its own copy of the missing facts, so a large copy costs steps. Gives the gap back. */
  spendOnGap(slots: RuntimeValue[], gap: Gap, owner: string): Gap {
    if (!(gap instanceof Unknown) || gap.missing.size <= 100 || this.#countedGaps.has(gap)) return gap;
    this.#countedGaps.add(gap);
    this.spend(slots, gap.missing.size, owner, `, ${waitsFor(gap)}`);
    return gap;
  }

  /** Gives the value back. `cost` is `COST_TO_STORE` or `COST_TO_READ`. A part that the value holds twice counts twice. */
  spendOnSize(slots: RuntimeValue[], value: RuntimeValue, cost: number, owner: string): RuntimeValue {
    if (typeof value === 'string') {
      if (value.length >= 8) this.spend(slots, (value.length >> 3) * cost, owner);
    } else if (typeof value === 'object' && (Array.isArray(value) || value instanceof Map)) {
      this.spend(slots, (Array.isArray(value) ? value.length : value.size) * cost, owner);
      for (const part of value.values()) this.spendOnSize(slots, part, cost, owner);
    } else if (value instanceof BigNumber) this.spend(slots, value.value.digits / DIGITS_IN_A_STEP, owner);
    return value;
  }
}

/** The steps that evaluating these expressions once takes. */
export function stepsIn(...expressions: (Expression | undefined)[]): number {
  let steps = 1;
  for (const expression of expressions)
    if (expression)
      walk(expression, (part) => {
        if (part.kind === 'record') steps += 4 + part.fields.length;
        else if (isOperation(part, '^')) steps += Number.isInteger(constantOf(operands(part)[1])) ? 20 : POWER_STEPS;
        else if (partsOf(part).length > 0) steps += part.kind === 'list' ? part.items.length * COST_TO_READ : 0.25;
      });
  return steps;
}
