import { type ListMember, unsettled } from '../../kb/built-in-forms.ts';
import { formOf } from '../../kb/built-ins.ts';
import { ARITHMETIC, type Calculation, order, shift } from '../../kb/calculations.ts';
import { attempt } from '../../kb/errors.ts';
import { operands } from '../../kb/expressions.ts';
import { all, any, both, equal, isIn, not, truthOf } from '../../kb/logic.ts';
import type { At, Expression, ExpressionOf, Formula, LiteralKind, Place } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';
import {
  constantOf,
  Failure,
  type Gap,
  gapIn,
  isGap,
  mergeAll,
  mergeGaps,
  type RuntimeValue,
  Unknown,
} from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { fitTo } from '../facts/fit.ts';
import { COST_TO_READ, COST_TO_STORE, StepCounter, stepsIn } from './step-counter.ts';

/** The values of one decision. Each input, variable, parameter and loop item has one slot, as no function recurses. */
export type Slots = RuntimeValue[];
export type Evaluate<Result = RuntimeValue> = (slots: Slots) => Result;

/** The rule or function in which an expression stands. */
export interface Scope {
  owner: string;
  place: Place;
  locals?: ReadonlyMap<string, number>;
}

const ORDERINGS = {
  '<': (sign: number) => sign < 0,
  '<=': (sign: number) => sign <= 0,
  '>': (sign: number) => sign > 0,
  '>=': (sign: number) => sign >= 0,
};

export function failureIn(scope: Scope, message: string, at?: At): Failure {
  const place = at ? { ...scope.place, line: at[0], column: at[1] } : scope.place;
  return new Failure({ message, rule: scope.owner, ...place });
}

const failing = (expression: Expression, scope: Scope) => (reason: string) =>
  failureIn(
    scope,
    `\`${printExpression(expression)}\` has no value: ${reason}`,
    'at' in expression ? expression.at : undefined,
  );

export const isNone = (expression: Expression): string => `\`${printExpression(expression)}\` is none`;

/** Made here because a closure made at its use would keep all the variables around it in memory. */
export const always = (value: RuntimeValue) => () => value;

const unknownIn = (value: RuntimeValue): Unknown | undefined => (value instanceof Unknown ? value : undefined);

const equality = (left: Evaluate, right: Evaluate, isWanted: boolean): Evaluate =>
  isWanted ? (slots) => equal(left(slots), right(slots)) : (slots) => not(equal(left(slots), right(slots)));

/** Turns expressions into closures once, so that deciding walks no syntax and needs no `eval`. */
export class Evaluator {
  readonly steps: StepCounter;
  readonly #slotOf: ReadonlyMap<string, number>;
  readonly #formulas: ReadonlyMap<string, Formula>;
  readonly #prepared = new Map<Formula, (slots: Slots, args: RuntimeValue[]) => RuntimeValue>();
  readonly #readers: { plain: Evaluate; metered: Evaluate }[] = [];
  readonly #constants = new Map<RuntimeValue, Evaluate>();
  #slotCount: number;

  constructor(slotOf: ReadonlyMap<string, number>, formulas: ReadonlyMap<string, Formula>) {
    this.#slotOf = slotOf;
    this.#formulas = formulas;
    this.steps = new StepCounter(slotOf.size);
    this.#slotCount = slotOf.size + 1;
  }

  /** One closure for each variable is shared, since a table reads the same few in every row. */
  #readerOf(name: string): { plain: Evaluate; metered: Evaluate } {
    const slot = this.#slotOf.get(name) as number;
    this.#readers[slot] ??= {
      plain: (slots) => slots[slot] as RuntimeValue,
      metered: (slots) => this.steps.spendOnSize(slots, slots[slot] as RuntimeValue, COST_TO_READ, name),
    };
    return this.#readers[slot];
  }

  #constant(value: RuntimeValue): Evaluate {
    return typeof value === 'object' ? always(value) : cached(this.#constants, value, () => always(value));
  }

  prepare(expression: Expression, scope: Scope): Evaluate {
    const constant = constantOf(expression);
    if (constant !== undefined) return this.#constant(constant);
    if (expression.kind === 'variable') return this.#readerOf(expression.name).plain;
    const prepare = (part: Expression) => this.prepare(part, scope);
    switch (expression.kind) {
      case 'local': {
        const slot = scope.locals?.get(expression.name) as number;
        return (slots) => slots[slot] as RuntimeValue;
      }
      case 'field': {
        const record = prepare(expression.of);
        return (slots) => {
          const value = record(slots);
          return value instanceof Map ? (value.get(expression.name) ?? null) : isGap(value) ? value : null;
        };
      }
      case 'list': {
        const items = expression.items.map(prepare);
        return (slots) => items.map((item) => item(slots));
      }
      case 'record': {
        const fields = expression.fields.map(({ name, value }) => [name, prepare(value)] as const);
        return (slots) => new Map(fields.map(([name, value]) => [name, value(slots)]));
      }
      case 'if': {
        const [condition, yes, no] = [prepare(expression.condition), prepare(expression.yes), prepare(expression.no)];
        return (slots) => {
          const truth = truthOf(condition(slots));
          if (typeof truth === 'boolean') return truth ? yes(slots) : no(slots);
          return truth instanceof Unknown
            ? (mergeAll([truth, unknownIn(yes(slots)), unknownIn(no(slots))]) as Gap)
            : truth;
        };
      }
      case 'each': {
        const members = this.#members(expression, expression, scope, false);
        return (slots) => {
          const found = members(slots);
          return isGap(found) ? found : (unsettled(found) ?? found.map(({ value }) => value));
        };
      }
      case 'shift': {
        const { moment, amount, op, unit } = expression;
        return this.#calculation(expression, [moment, amount], shift(op, unit), scope);
      }
      case 'operation':
        return this.#operation(expression, scope);
      case 'call':
        return this.#call(expression, scope);
      default:
        throw new TypeError(`an unchecked ${expression.kind satisfies LiteralKind} reached the engine`);
    }
  }

  /** Like `prepare`, but spends steps by the size of the value. A constant is free, being no larger than the rules. */
  metered(expression: Expression, scope: Scope, cost = COST_TO_READ): Evaluate {
    if (expression.kind === 'variable' && cost === COST_TO_READ) return this.#readerOf(expression.name).metered;
    const evaluate = this.prepare(expression, scope);
    if (constantOf(expression) !== undefined) return evaluate;
    return (slots) => this.steps.spendOnSize(slots, evaluate(slots), cost, scope.owner);
  }

  #calculation(whole: Expression, parts: Expression[], calculation: Calculation, scope: Scope): Evaluate {
    const { calculate, copiesValues, growth } = calculation;
    const prepared = parts.map((part) => this.metered(part, scope, copiesValues ? COST_TO_STORE : COST_TO_READ));
    const fail = failing(whole, scope);
    return (slots) => {
      const values = prepared.map((part) => part(slots));
      if (values.some(isGap)) return mergeAll(values.filter(isGap)) as Gap;
      this.steps.spendOnArithmetic(slots, values, scope.owner, growth?.(values));
      const none = parts[values.indexOf(null)];
      return none ? fail(isNone(none)) : attempt<RuntimeValue>(() => calculate(...values), fail);
    };
  }

  #ordering(whole: Expression, op: keyof typeof ORDERINGS, parts: [Expression, Expression], scope: Scope): Evaluate {
    const passes = ORDERINGS[op];
    const [left, right] = [this.prepare(parts[0], scope), this.prepare(parts[1], scope)];
    return (slots) => {
      const a = left(slots);
      const b = right(slots);
      if (typeof a === 'number' && typeof b === 'number') return passes(a - b);
      if (isGap(b)) return mergeGaps(isGap(a) ? a : undefined, b);
      if (isGap(a)) return a;
      const fail = failing(whole, scope);
      if (a === null || b === null) return fail(isNone(parts[a === null ? 0 : 1]));
      this.steps.spendOnArithmetic(slots, [a, b], scope.owner);
      return attempt<RuntimeValue>(() => passes(order(a, b)), fail);
    };
  }

  #operation(operation: ExpressionOf<'operation'>, scope: Scope): Evaluate {
    const { op, args } = operation;
    const [first, second, third] = operands(operation);
    switch (op) {
      case 'and':
      case 'or': {
        const parts = args.map((part) => this.prepare(part, scope));
        const combine = op === 'and' ? all : any;
        return (slots) => combine(parts, (part) => part(slots));
      }
      case 'not': {
        const inner = this.prepare(first, scope);
        return (slots) => not(truthOf(inner(slots)));
      }
      case '=':
      case '!=': {
        const isPlain = first.kind === 'none' || second.kind === 'none';
        const side = (part: Expression) => (isPlain ? this.prepare(part, scope) : this.metered(part, scope));
        return equality(side(first), side(second), op === '=');
      }
      case '<':
      case '<=':
      case '>':
      case '>=':
        return this.#ordering(operation, op, [first, second], scope);
      case 'between': {
        const low = this.#ordering(operation, '>=', [first, second], scope);
        const high = this.#ordering(operation, '<=', [first, third], scope);
        return (slots) => both(low(slots), high(slots));
      }
      case 'in':
      case 'subset': {
        const [left, right] = [this.metered(first, scope), this.metered(second, scope)];
        const fail = failing(operation, scope);
        return (slots) => {
          const tested = left(slots);
          const list = right(slots);
          if (!Array.isArray(list)) return mergeGaps(gapIn(tested), isGap(list) ? list : fail(isNone(second)));
          if (op === 'subset' && tested === null) return fail(isNone(first));
          if (op === 'in' || !Array.isArray(tested)) return isIn(tested, list);
          this.steps.spend(slots, tested.length * list.length * COST_TO_READ, scope.owner);
          return all(tested, (item) => isIn(item, list));
        };
      }
      default:
        return this.#calculation(operation, args, ARITHMETIC[op], scope);
    }
  }

  /** The members of a list, or of a `for`, with what each still depends on. */
  #members(whole: Expression, source: Expression, scope: Scope, needsValues: boolean): Evaluate<ListMember[] | Gap> {
    const listed = source.kind === 'each' ? source.list : source;
    const list = this.prepare(listed, scope);
    const fail = failing(whole, scope);
    const slot = this.#slotCount++;
    const steps = source.kind === 'each' ? stepsIn(source.where, source.value) : 1;
    const inner = source.kind === 'each' ? { ...scope, locals: new Map(scope.locals).set(source.item, slot) } : scope;
    const where: Evaluate = source.kind === 'each' && source.where ? this.prepare(source.where, inner) : () => true;
    const value: Evaluate =
      source.kind === 'each' ? this.prepare(source.value, inner) : (slots) => slots[slot] as RuntimeValue;
    return (slots) => {
      const items = list(slots);
      if (items instanceof Unknown) {
        // Ask along with the list for the other facts that the loop reads.
        slots[slot] = items;
        const kept = where(slots);
        const valueNeeds = needsValues && truthOf(kept) ? unknownIn(value(slots)) : undefined;
        return mergeAll([items, unknownIn(kept), valueNeeds]) as Gap;
      }
      if (!Array.isArray(items)) return isGap(items) ? items : fail(isNone(listed));
      this.steps.spend(slots, items.length * steps, scope.owner);
      const members: ListMember[] = [];
      for (const item of items) {
        slots[slot] = item;
        const kept = truthOf(where(slots));
        if (kept !== false) members.push({ kept, value: value(slots) });
      }
      return members;
    };
  }

  #call(call: ExpressionOf<'call'>, scope: Scope): Evaluate {
    const { name, args } = call;
    const formula = this.#formulas.get(name);
    if (formula) {
      const invoke = cached(this.#prepared, formula, () => this.#formula(formula));
      const prepared = args.map((arg) => this.metered(arg, scope));
      return (slots) =>
        invoke(
          slots,
          prepared.map((arg) => arg(slots)),
        );
    }
    const form = formOf(call);
    if (form.kind === 'values') return this.#calculation(call, args, form, scope);
    const { items, needsEveryItem, summarise } = form;
    const members = this.#members(call, operands(call)[0], scope, items !== 'ignored');
    const fail = failing(call, scope);
    return (slots) => {
      const found = members(slots);
      if (isGap(found)) return found;
      if (!needsEveryItem) return summarise(found, fail);
      const values = found.map(({ value }) => value);
      this.steps.spendOnArithmetic(slots, values, scope.owner);
      const result = summarise(found, fail);
      // Many short fractions may have a long sum.
      this.steps.spendOnArithmetic(slots, [result, result], scope.owner);
      return result;
    };
  }

  #formula(formula: Formula): (slots: Slots, args: RuntimeValue[]) => RuntimeValue {
    const firstSlot = this.#slotCount;
    const locals = new Map(formula.parameters.map(({ name }) => [name, this.#slotCount++]));
    const scope = { owner: formula.name, place: formula.place, locals };
    const fits = formula.parameters.map(({ name, type }) => fitTo(type, name, (message) => failureIn(scope, message)));
    const body = this.prepare(formula.body, scope);
    const steps = stepsIn(formula.body);
    return (slots, args) => {
      this.steps.spend(slots, steps, formula.name);
      fits.forEach((fit, at) => {
        slots[firstSlot + at] = fit(args[at] as RuntimeValue);
      });
      return body(slots);
    };
  }
}
