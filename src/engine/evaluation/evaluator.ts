import type { Blocks, LinkedBlock } from '../../kb/blocks.ts';
import { formOf, itemAskedAbout } from '../../kb/built-ins.ts';
import { ARITHMETIC, type Calculation, order, shift } from '../../kb/calculations.ts';
import { Day } from '../../kb/dates.ts';
import { Dependencies } from '../../kb/dependencies.ts';
import { attempt } from '../../kb/errors.ts';
import { allParts, operands } from '../../kb/expressions.ts';
import { all, both, equal, isIn, not, truthOf } from '../../kb/logic.ts';
import type { Expression, ExpressionOf, Formula, LiteralKind, Type } from '../../kb/model.ts';
import { printExpression, printValue } from '../../kb/print.ts';
import {
  constantOf,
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
import { MarkedRecord } from '../facts/marked-record.ts';
import { AssumptionTracker } from './assumption-tracker.ts';
import { ItemOrder } from './item-order.ts';
import type { Item } from './items.ts';
import { comprehension, placeInBlock, summary } from './loops.ts';
import { localsReadBy, Repeats } from './repeats.ts';
import {
  always,
  type Evaluate,
  failing,
  failureIn,
  isNone,
  type Scope,
  SideSlot,
  type Slots,
  unknownIn,
} from './scope.ts';
import { COST_TO_READ, COST_TO_STORE, StepCounter, stepsIn } from './step-counter.ts';

const ORDERINGS = {
  '<': (sign: number) => sign < 0,
  '<=': (sign: number) => sign <= 0,
  '>': (sign: number) => sign > 0,
  '>=': (sign: number) => sign >= 0,
};

const equality = (left: Evaluate, right: Evaluate, isWanted: boolean, exact: Type | undefined): Evaluate =>
  isWanted
    ? (slots) => equal(left(slots), right(slots), exact)
    : (slots) => not(equal(left(slots), right(slots), exact));

/** Is given the closure of each expression as it is prepared, and gives the one to use, which may note that it is evaluated. */
export type Watcher = (
  expression: Expression,
  evaluate: Evaluate,
  prepareHere: (other: Expression) => Evaluate,
) => Evaluate;

/** Turns expressions into closures once, so that deciding walks no syntax and needs no `eval`. */
export class Evaluator {
  readonly steps: StepCounter;
  readonly assumptions: AssumptionTracker;
  /** It is undefined for rules without a `for each`. */
  readonly repeats: Repeats | undefined;
  /** The branches of `if`s in functions that a decision has taken. It is undefined unless they are traced. */
  readonly branches: SideSlot<Set<Expression>> | undefined;
  readonly #slotOf: ReadonlyMap<string, number>;
  readonly #formulas: ReadonlyMap<string, Formula>;
  readonly #blocks: Blocks;
  /** By depth: the item that the blocks at that depth are at. */
  readonly #current: SideSlot<Item>[] = [];
  readonly #orders = new Map<LinkedBlock, ItemOrder>();
  readonly #prepared = new Map<Formula, (slots: Slots, args: RuntimeValue[]) => RuntimeValue>();
  readonly #readers: { plain: Evaluate; metered: Evaluate }[] = [];
  readonly #constants = new Map<RuntimeValue, Evaluate>();
  readonly #shown = new WeakMap<Expression, Map<string, Evaluate>>();
  readonly #shownSlots = new WeakMap<object, number>();
  readonly #watcher: Watcher | undefined;
  #slotCount: number;

  constructor(
    slotOf: ReadonlyMap<string, number>,
    { functions, blocks } = new Dependencies({ rules: [], functions: [] }),
    tracks = { assumptions: false, branches: false },
    watcher?: Watcher,
  ) {
    this.#watcher = watcher;
    this.#slotOf = slotOf;
    this.#formulas = functions;
    this.#blocks = blocks;
    this.#slotCount = slotOf.size;
    this.steps = new StepCounter(this.newSlot());
    this.assumptions = new AssumptionTracker(this.newSlot(), tracks.assumptions);
    this.repeats = blocks.all.length > 0 ? new Repeats(this.newSlot(), this.assumptions) : undefined;
    this.branches = tracks.branches ? new SideSlot(this.newSlot()) : undefined;
    for (const { depth } of blocks.lists.values()) this.#current[depth] ??= new SideSlot(this.newSlot());
  }

  newSlot(): number {
    return this.#slotCount++;
  }

  /** Makes the names of the blocks' items stand for this item, and for those that hold it. */
  enter(slots: Slots, innermost: Item | undefined): void {
    for (let item = innermost; item; item = item.group.owner)
      this.#current[item.group.prepared.list.depth]?.set(slots, item);
  }

  #currentIn({ itemList }: LinkedBlock): SideSlot<Item> {
    return this.#current[itemList.depth] as SideSlot<Item>;
  }

  #blockOf(item: string | undefined, scope: Scope): LinkedBlock | undefined {
    return this.#blocks.of(scope)?.chain.findLast((block) => block.item === item);
  }

  orderOf(block: LinkedBlock): ItemOrder {
    const number = this.#blocks.all.indexOf(block) + 1;
    return cached(this.#orders, block, () => new ItemOrder(block, number, this.#currentIn(block), this));
  }

  orderAskedBy(call: Expression, scope: Scope): { block: LinkedBlock; order: ItemOrder } | undefined {
    const block = this.#blockOf(itemAskedAbout(call, this.#formulas), scope);
    return block && { block, order: this.orderOf(block) };
  }

  /** One closure for each variable is shared, since a table reads the same few in every row. */
  #readerOf(name: string): { plain: Evaluate; metered: Evaluate } {
    const slot = this.#slotOf.get(name) as number;
    const { steps, assumptions } = this;
    if (this.#readers[slot]) return this.#readers[slot];
    const plain: Evaluate = !assumptions.isNeeded
      ? (slots) => slots[slot] as RuntimeValue
      : (slots) => {
          assumptions.note(slots, assumptions.trailOf(slots, slot));
          return slots[slot] as RuntimeValue;
        };
    this.#readers[slot] = { plain, metered: (slots) => steps.spendOnSize(slots, plain(slots), COST_TO_READ, name) };
    return this.#readers[slot];
  }

  #local(name: string, scope: Scope): Evaluate {
    const slot = scope.locals?.get(name);
    if (slot !== undefined) return (slots) => slots[slot] as RuntimeValue;
    const current = this.#currentIn(this.#blockOf(name, scope) as LinkedBlock);
    return (slots) => (current.get(slots) as Item).value;
  }

  #field({ of, name }: ExpressionOf<'field'>, scope: Scope): Evaluate {
    const record = this.prepare(of, scope);
    const { assumptions } = this;
    return (slots) => {
      const value = record(slots);
      if (!(value instanceof Map)) return isGap(value) ? value : null;
      const given = value.get(name);
      if (!(value instanceof MarkedRecord)) return given ?? null;
      const concluded = given === undefined ? value.item?.concluded(name) : undefined;
      assumptions.note(slots, concluded ? concluded.trail : value.assumed?.get(name));
      return concluded ? concluded.value : (given ?? null);
    };
  }

  #if(expression: ExpressionOf<'if'>, scope: Scope): Evaluate {
    const [condition, yes, no] = [expression.condition, expression.yes, expression.no].map((part) =>
      this.prepare(part, scope),
    ) as [Evaluate, Evaluate, Evaluate];
    const { branches, repeats } = this;
    const traced = scope.isFunction && branches;
    return (slots) => {
      const truth = truthOf(condition(slots));
      if (typeof truth === 'boolean') {
        if (traced)
          traced.set(slots, (traced.get(slots) ?? new Set<Expression>()).add(truth ? expression.yes : expression.no));
        return truth ? yes(slots) : no(slots);
      }
      if (!(truth instanceof Unknown)) return truth;
      // The branches are evaluated only to learn what they lack, so no `if` inside them counts as taken.
      const taken = branches?.get(slots);
      branches?.set(slots, undefined);
      const lacking = () => mergeAll([truth, unknownIn(yes(slots)), unknownIn(no(slots))]) as Gap;
      const gap = branches && repeats ? repeats.apart(slots, lacking) : lacking();
      branches?.set(slots, taken);
      return gap;
    };
  }

  #tooEarly({ name, first, date }: ExpressionOf<'too early'>, scope: Scope): Evaluate {
    const asOf = this.prepare(date, scope);
    return (slots) => {
      const day = asOf(slots);
      const found = `\`${printExpression(date)}\` is ${printValue(day)}`;
      return isGap(day) ? day : failureIn(scope, `\`${name}\` has no value before ${first}, and ${found}`);
    };
  }

  /** For a value that is used whole, and so relies on every assumed field inside it. */
  #whole(evaluate: Evaluate): Evaluate {
    const { assumptions } = this;
    return assumptions.isNeeded ? (slots) => assumptions.noteAllIn(slots, evaluate(slots)) : evaluate;
  }

  #constant(value: RuntimeValue): Evaluate {
    return typeof value === 'object' ? always(value) : cached(this.#constants, value, () => always(value));
  }

  /** For `Repeats`. The item of a block is told by itself, since two that are unknown or none have the same value. */
  keyFor(read: Expression, scope: Scope): Evaluate<unknown> {
    const block = read.kind === 'local' && !scope.locals?.has(read.name) && this.#blockOf(read.name, scope);
    const current = block && this.#currentIn(block);
    return current ? (slots) => current.get(slots) : this.prepare(read, scope);
  }

  /** Spares a summary that comes to the same for many items, and anything that reads no item or parameter at all. */
  #once(expression: Expression, evaluate: Evaluate, scope: Scope): Evaluate {
    const item = this.#blocks.of(scope)?.item;
    if (!this.repeats || (item === undefined && !scope.locals?.size)) return evaluate;
    const reads = localsReadBy(expression);
    const isSummary =
      expression.kind === 'call' && !this.#formulas.has(expression.name) && formOf(expression).kind === 'list';
    const isForOneItem = reads.some((read) => read.kind === 'local' && read.name === item);
    if (reads.length > 0 && (!isSummary || isForOneItem)) return evaluate;
    return this.repeats.remembered(
      evaluate,
      reads.map((read) => this.keyFor(read, scope)),
    );
  }

  prepare(expression: Expression, scope: Scope): Evaluate {
    const evaluate = this.#closureOf(expression, scope);
    return this.#watcher?.(expression, evaluate, (other) => this.prepare(other, scope)) ?? evaluate;
  }

  #closureOf(expression: Expression, scope: Scope): Evaluate {
    const constant = constantOf(expression);
    if (constant !== undefined) return this.#constant(constant);
    if (expression.kind === 'variable') return this.#readerOf(expression.name).plain;
    const prepare = (part: Expression) => this.prepare(part, scope);
    switch (expression.kind) {
      case 'local':
        return this.#local(expression.name, scope);
      case 'field':
        return this.#field(expression, scope);
      case 'list': {
        const items = expression.items.map(prepare);
        return (slots) => items.map((item) => item(slots));
      }
      case 'record': {
        const fields = expression.fields.map(({ name, value }) => [name, prepare(value)] as const);
        return (slots) => new Map(fields.map(([name, value]) => [name, value(slots)]));
      }
      case 'if':
        return this.#if(expression, scope);
      case 'each':
        return this.#once(expression, comprehension(this, expression, scope), scope);
      case 'too early':
        return this.#tooEarly(expression, scope);
      case 'shift': {
        const { moment, amount, op, unit } = expression;
        return this.#calculation(expression, [moment, amount], shift(op, unit), scope);
      }
      case 'operation':
        return this.#operation(expression, scope);
      case 'call':
        return this.#once(expression, this.#call(expression, scope), scope);
      default:
        throw new TypeError(`an unchecked ${expression.kind satisfies LiteralKind | 'lookup'} reached the engine`);
    }
  }

  /** Like `prepare`, for an expression that explanations evaluate again and again. Each loop that is prepared takes a slot. */
  shown(expression: Expression, scope: Scope): Evaluate {
    const isRepeated = scope.block || scope.locals;
    if (!isRepeated && !allParts([expression]).some(({ kind }) => kind === 'call' || kind === 'each'))
      return this.prepare(expression, scope);
    const byOwner = cached(this.#shown, expression, () => new Map<string, Evaluate>());
    return cached(byOwner, scope.owner, () => this.prepare(expression, scope));
  }

  /** A slot for a parameter or the item of a loop, for a caller that evaluates the parts inside by themselves. */
  shownSlotOf(local: object): number {
    return cached(this.#shownSlots, local, () => this.newSlot());
  }

  /** Like `prepare`, but spends steps by the size of the value. A constant is free, being no larger than the rules. */
  metered(expression: Expression, scope: Scope, cost = COST_TO_READ): Evaluate {
    if (expression.kind === 'variable' && cost === COST_TO_READ) return this.#readerOf(expression.name).metered;
    const evaluate = this.prepare(expression, scope);
    if (constantOf(expression) !== undefined) return evaluate;
    return (slots) => this.steps.spendOnSize(slots, evaluate(slots), cost, scope.owner);
  }

  #calculation(whole: Expression, parts: Expression[], calculation: Calculation, scope: Scope): Evaluate {
    const { calculate, copiesValues, growth, buildsResult, isLookup, steps, needsEveryItem } = calculation;
    const prepared = parts.map((part) =>
      isLookup ? this.prepare(part, scope) : this.metered(part, scope, copiesValues ? COST_TO_STORE : COST_TO_READ),
    );
    const fail = failing(whole, scope);
    return (slots) => {
      const values: RuntimeValue[] = new Array(prepared.length);
      let arePlain = true;
      for (let at = 0; at < prepared.length; at++) {
        values[at] = (prepared[at] as Evaluate)(slots);
        arePlain &&= typeof values[at] === 'number';
      }
      // Short numbers are the usual case, and need none of the checks below.
      if (arePlain && !steps && !buildsResult) return attempt(() => calculate(...values), fail);
      const gap = needsEveryItem ? gapIn(values) : values.some(isGap) && mergeAll(values.filter(isGap));
      if (gap) return gap;
      this.steps.spendOnArithmetic(slots, values, scope.owner, growth?.(values));
      if (steps) this.steps.spend(slots, steps(values), scope.owner);
      const none = parts[values.indexOf(null)];
      const result = none ? fail(isNone(none)) : attempt(() => calculate(...values), fail);
      return buildsResult ? this.steps.spendOnSize(slots, result, COST_TO_STORE, scope.owner) : result;
    };
  }

  #ordering(whole: Expression, op: keyof typeof ORDERINGS, parts: [Expression, Expression], scope: Scope): Evaluate {
    const passes = ORDERINGS[op];
    const [left, right] = [this.prepare(parts[0], scope), this.prepare(parts[1], scope)];
    return (slots) => {
      const a = left(slots);
      const b = right(slots);
      if (typeof a === 'number' && typeof b === 'number') return passes(a - b);
      if (a instanceof Day && b instanceof Day) return passes(a.count - b.count);
      if (isGap(b)) return mergeGaps(isGap(a) ? a : undefined, b);
      if (isGap(a)) return a;
      const fail = failing(whole, scope);
      if (a === null || b === null) return fail(isNone(parts[a === null ? 0 : 1]));
      this.steps.spendOnArithmetic(slots, [a, b], scope.owner);
      return attempt<RuntimeValue>(() => passes(order(a, b)), fail);
    };
  }

  #operation(operation: ExpressionOf<'operation'>, scope: Scope): Evaluate {
    const { op, args, exact } = operation;
    const [first, second, third] = operands(operation);
    switch (op) {
      case 'and':
      case 'or':
        return this.assumptions.combined(
          op,
          args,
          args.map((part) => this.prepare(part, scope)),
        );
      case 'not': {
        const inner = this.prepare(first, scope);
        return (slots) => not(truthOf(inner(slots)));
      }
      case '=':
      case '!=': {
        const isPlain = first.kind === 'none' || second.kind === 'none';
        const side = (part: Expression) =>
          isPlain ? this.prepare(part, scope) : this.#whole(this.metered(part, scope));
        return equality(side(first), side(second), op === '=', exact);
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
        const [left, right] = [this.#whole(this.metered(first, scope)), this.#whole(this.metered(second, scope))];
        const fail = failing(operation, scope);
        return (slots) => {
          const tested = left(slots);
          const list = right(slots);
          if (!Array.isArray(list)) return mergeGaps(gapIn(tested), isGap(list) ? list : fail(isNone(second)));
          if (op === 'subset' && tested === null) return fail(isNone(first));
          if (op === 'in' || !Array.isArray(tested)) return isIn(tested, list, exact);
          this.steps.spend(slots, tested.length * list.length * COST_TO_READ, scope.owner);
          return all(tested, (item) => isIn(item, list, exact));
        };
      }
      default:
        return this.#calculation(operation, args, ARITHMETIC[op], scope);
    }
  }

  #call(call: ExpressionOf<'call'>, scope: Scope): Evaluate {
    const { name, args } = call;
    const formula = this.#formulas.get(name);
    if (formula) {
      const invoke = cached(this.#prepared, formula, () => this.#formula(formula));
      const prepared = args.map((arg) =>
        arg.kind === 'variable' ? this.#once(arg, this.metered(arg, scope), scope) : this.metered(arg, scope),
      );
      return (slots) =>
        invoke(
          slots,
          prepared.map((arg) => arg(slots)),
        );
    }
    const form = formOf(call);
    if (form.kind === 'values') return this.#calculation(call, args, form, scope);
    return form.kind === 'list' ? summary(this, call, form, scope) : placeInBlock(this, call, scope);
  }

  #formula(formula: Formula): (slots: Slots, args: RuntimeValue[]) => RuntimeValue {
    const firstSlot = this.#slotCount;
    const locals = new Map(formula.parameters.map(({ name }) => [name, this.newSlot()]));
    const scope: Scope = { owner: formula.name, place: formula.place, locals, isFunction: true };
    const fits = formula.parameters.map(({ name, type }, at) => {
      const fit = fitTo(type, name, (message) => failureIn(scope, message));
      const given: Evaluate = (slots) => slots[firstSlot + at] as RuntimeValue;
      const fitted: Evaluate = (slots) => fit(given(slots));
      // A list that is passed for each item is copied once, so that the loops over it know it again.
      return type.kind === 'list' && this.repeats ? this.repeats.remembered(fitted, [given]) : fitted;
    });
    const body = this.prepare(formula.body, scope);
    const steps = stepsIn(formula.body);
    return (slots, args) => {
      this.steps.spend(slots, steps, formula.name);
      fits.forEach((fit, at) => {
        slots[firstSlot + at] = args[at] as RuntimeValue;
        slots[firstSlot + at] = fit(slots);
      });
      return body(slots);
    };
  }
}
