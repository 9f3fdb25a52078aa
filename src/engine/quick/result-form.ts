import { asKey, type Json, type JsonObject } from '../../kb/json.ts';
import { equal } from '../../kb/logic.ts';
import { isNum } from '../../kb/numbers.ts';
import { type RuntimeValue, toJson } from '../../kb/values.ts';
import type { Outcome, Result } from '../evaluation/result.ts';
import type { Slots } from '../evaluation/scope.ts';
import { choiceOf, firedOf, idsOf } from './fixed-step.ts';
import type { FixedStep, Step } from './step.ts';

function holdsLongNumber(held: RuntimeValue): boolean {
  if (typeof held !== 'object' || held === null) return false;
  return Array.isArray(held)
    ? held.some(holdsLongNumber)
    : held instanceof Map
      ? [...held.values()].some(holdsLongNumber)
      : isNum(held);
}

/** One variable that was asked for. */
interface Line {
  name: string;
  step: Step;
  fixed: FixedStep | null;
  /** What a large blank already holds for it, which then need not be written. */
  usual: Json;
}

/** Up to this many variables are written into an empty object. */
const FEW = 4;

/** Writes the result for variables that are all settled. */
export class ResultForm {
  readonly #lines: Line[];
  readonly #struck: Int32Array;
  /** To copy a large object is far quicker than to grow one. */
  readonly #blank: Record<string, never> | null;

  constructor(asked: readonly Step[], struck: Int32Array) {
    this.#struck = struck;
    const isLarge = asked.length > FEW;
    this.#lines = asked.map((step) => {
      const first = step.target.conclusions[0]?.constant;
      const usual = isLarge && (typeof first === 'boolean' || typeof first === 'string') ? first : null;
      return { name: asKey(step.target.variable.name), step, fixed: step.fixed, usual };
    });
    const blank = Object.fromEntries(this.#lines.map(({ name, usual }) => [name, usual]));
    this.#blank = isLarge ? JSON.parse(JSON.stringify(blank)) : null;
  }

  /**
   * Undefined if rules disagree, if a variable has not been settled, or for a long number. It is in one piece for the reason
   * that `PlainFacts.read` is.
   */
  filledIn(slots: Slots, wanted: RuntimeValue | undefined): Result | undefined {
    const lines = this.#lines;
    const blank = this.#blank;
    const values: JsonObject = blank === null ? {} : { ...blank };
    const outcomes: Record<string, Outcome> = blank === null ? {} : { ...blank };
    let passed = false;
    for (let at = 0; at < lines.length; at++) {
      const { name, step, fixed, usual } = lines[at] as Line;
      const fired = fixed === null ? -1 : firedOf(fixed, this.#struck);
      const choice = fired < 0 ? null : choiceOf(fixed as FixedStep, fired);
      const held = choice === null ? slots[step.target.slot] : choice.value;
      if (held === undefined || (choice !== null && (fired & choice.disagreesWith) !== 0)) return undefined;
      const passes = wanted === undefined ? held !== null : equal(held, wanted, step.target.variable.type) === true;
      let value = held as Json;
      let outcome: Outcome;
      if (held === null) outcome = { status: 'none' };
      else {
        if (typeof held === 'object') {
          if (holdsLongNumber(held)) return undefined;
          value = toJson(held);
        }
        const rules = fired < 0 ? step.ids : idsOf(fixed as FixedStep, fired);
        outcome = passes ? { status: 'decided', rules } : { status: 'decided', rules, value };
      }
      passed ||= passes;
      const isShown = passes && held !== null;
      // V8 makes an assignment quick only while it always meets the same key, so the first few lines each get their own.
      if (at === 0) {
        outcomes[name] = outcome;
        if (isShown) values[name] = value;
      } else if (at === 1) {
        outcomes[name] = outcome;
        if (isShown) values[name] = value;
      } else if (at === 2) {
        outcomes[name] = outcome;
        if (isShown) values[name] = value;
      } else {
        outcomes[name] = outcome;
        if (isShown && value !== usual) values[name] = value;
      }
      if (blank !== null && !isShown) delete values[name];
    }
    return { state: 'FINISHED', message: passed ? 'PASSED' : 'FAILED', values, outcomes, missing: [] };
  }
}
