import { formOf, itemAskedAbout } from '../../kb/built-ins.ts';
import { ARITHMETIC, type ArithmeticOperator, type Calculation, isArithmetic } from '../../kb/calculations.ts';
import type { Dependencies } from '../../kb/dependencies.ts';
import { HornbookError } from '../../kb/errors.ts';
import { operands } from '../../kb/expressions.ts';
import type { Expression, ExpressionOf, LiteralKind, Operator, Type } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';
import { constantOf } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { orError } from '../../util/catching.ts';
import { anyOf, FALSE, le, lt, number, or, type Term, TRUE } from '../solver/terms.ts';
import { CALL_ENCODERS, LOOP_ENCODERS } from './built-ins.ts';
import { ARITHMETIC_ENCODERS, encodeCalculation, shift } from './calculations.ts';
import type { CallEncoder, EncodedResult } from './encoded-call.ts';
import { equal, everyItem, exactTextIn, isIn } from './equality.ts';
import { fitted } from './fit.ts';
import { type EncodedLoop, listFrom } from './lists.ts';
import { meaningOf, outerReads } from './outer-reads.ts';
import { sortedLoop } from './sorting.ts';
import type { Spellings } from './spellings.ts';
import {
  either,
  fieldOf,
  fingerprint,
  firstGap,
  listIn,
  listOf,
  NO_GAP,
  NONE,
  type Sym,
  type SymbolicGap,
  symOf,
  termIn,
  valued,
  withGaps,
} from './symbolic.ts';
import { ALWAYS, asSym, certain, every, opposite, type SymbolicTruth, some, truthOf, truthWithGaps } from './truth.ts';
import { soundForUnseen } from './unseen.ts';

type Locals = ReadonlyMap<string, Sym>;
type Ordering = '<' | '<=' | '>' | '>=';

export interface EncodingScope {
  read(name: string): Sym;
  dependencies: Dependencies;
  spellings: Spellings;
  /** The serial numbers of the places that can fail. */
  causes: Map<object, Term>;
  /** Is called for each `<`, `<=`, `>`, `>=` and `between`, with its left side. */
  onOrdering?: ((test: ExpressionOf<'operation'>, left: Sym) => void) | undefined;
}

/** Where an item stands in its block. */
export interface ItemPlace {
  position(): Sym;
  /** With `inAnyOrder` the formulas are smaller. */
  before(inAnyOrder: boolean): Sym;
}

/** The items that a statement in a block is applied to. */
export interface Frame {
  locals: Locals;
  /** How the innermost item sees a value of the whole case. */
  sees(sym: Sym): Sym;
  placeOf(item: string): ItemPlace;
}

/** With functions and loops expanded, the rules are too large for the solver. */
export class TooLarge extends HornbookError {}

const MAX_STEPS = 1_000_000;
const NO_LOCALS: Locals = new Map();

/** Turns expressions into formulas. It follows the engine's `Evaluator` case by case. */
export class ExpressionEncoder {
  readonly #scope: EncodingScope;
  #steps = 0;
  readonly #tooLarge = new Map<string, TooLarge>();
  #frame: Frame | undefined;
  /** The variables and concluded fields that are read, while `noteReads` asks for them. */
  #reads: Sym[] | undefined;

  constructor(scope: EncodingScope) {
    this.#scope = scope;
  }

  failing(place: object): (when: Term) => SymbolicGap {
    const { causes } = this.#scope;
    return (gap) => (gap === FALSE ? NO_GAP : { gap, cause: cached(causes, place, () => number(causes.size + 1)) });
  }

  fit(type: Type, sym: Sym, place: object): Sym {
    return fitted(type, sym, this.failing(place), this.#scope.spellings);
  }

  /** Encodes expressions for these items, or else for the whole case. */
  within<T>(frame: Frame | undefined, work: () => T): T {
    const outer = this.#frame;
    this.#frame = frame;
    try {
      return work();
    } finally {
      this.#frame = outer;
    }
  }

  /** Also gives a key that is the same only where `work` has read the same variables and concluded fields. */
  noteReads<T>(work: () => T): { result: T; key: () => string } {
    const outer = this.#reads;
    const reads: Sym[] = [];
    this.#reads = reads;
    try {
      return { result: work(), key: () => [...new Set(reads.map(fingerprint))].join() };
    } finally {
      for (const read of reads) outer?.push(read);
      this.#reads = outer;
    }
  }

  #noted(sym: Sym): Sym {
    this.#reads?.push(sym);
    return sym;
  }

  spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > MAX_STEPS) throw new TooLarge('functions and lists are nested too deeply here to be followed');
  }

  /** Encodes a variable. One that is too large is not tried again, and leaves its steps to the others. */
  attempt(variable: string, encode: () => void): void {
    const steps = this.#steps;
    const error = this.#tooLarge.get(variable) ?? orError(TooLarge, encode);
    if (!error) return;
    this.#tooLarge.set(variable, error);
    this.#steps = steps;
    throw error;
  }

  truth(test: Expression, locals = this.#frame?.locals ?? NO_LOCALS): SymbolicTruth {
    return truthOf(this.value(test, locals));
  }

  value(expression: Expression, locals = this.#frame?.locals ?? NO_LOCALS): Sym {
    // Only functions, `for` and blocks are expanded more than once, so only they can outgrow the text of the rules.
    if (locals !== NO_LOCALS) this.spend(1);
    const constant = constantOf(expression);
    if (constant !== undefined) return symOf(constant, this.#scope.spellings);
    const inner = (part: Expression) => this.value(part, locals);
    switch (expression.kind) {
      case 'variable': {
        const value = this.#scope.read(expression.name);
        return this.#noted(this.#frame?.sees(value) ?? value);
      }
      case 'local':
        return locals.get(expression.name) ?? NONE;
      case 'field': {
        const record = inner(expression.of);
        const field = fieldOf(record, expression.name);
        return record.body.kind === 'record' && !record.body.fields.has(expression.name) ? this.#noted(field) : field;
      }
      case 'list':
        return listOf(expression.items.map(inner));
      case 'record':
        return valued({
          kind: 'record',
          fields: new Map(expression.fields.map(({ name, value }) => [name, inner(value)])),
        });
      case 'if': {
        const condition = this.truth(expression.condition, locals);
        return withGaps(either(condition.value, inner(expression.yes), inner(expression.no)), condition);
      }
      case 'each':
        return this.#overList(expression, expression, locals, listFrom);
      case 'too early':
        return withGaps(NONE, inner(expression.date), this.failing(expression)(TRUE));
      case 'shift': {
        const args = [inner(expression.moment), inner(expression.amount)] as const;
        return this.#calculated(expression, args, shift(expression.op, expression.unit, ...args));
      }
      case 'operation': {
        const { op } = expression;
        return isArithmetic(op)
          ? this.#calculation(expression, ARITHMETIC[op], ARITHMETIC_ENCODERS[op], locals)
          : asSym(this.#test(expression, op, locals));
      }
      case 'call':
        return this.#call(expression, locals);
      default:
        throw new TypeError(`an unchecked ${expression.kind satisfies LiteralKind | 'lookup'} reached the solver`);
    }
  }

  #calculated(
    whole: Expression,
    args: readonly Sym[],
    { body, fails = FALSE, none = FALSE, gap = NO_GAP }: EncodedResult,
  ): Sym {
    const own = this.failing(whole)(or(anyOf(args.map(({ none }) => none)), fails));
    return { ...firstGap([...args, gap, own]), none, body };
  }

  #calculation(
    whole: ExpressionOf<'operation' | 'call'>,
    calculation: Calculation,
    encode: CallEncoder,
    locals: Locals,
  ): Sym {
    const args = whole.args.map((arg) => this.value(arg, locals));
    const result = encodeCalculation(
      calculation,
      encode,
      args,
      this.#scope.spellings,
      () => printExpression(whole),
      whole.exact,
    );
    return this.#calculated(whole, args, result);
  }

  #ordering(test: ExpressionOf<'operation'>, op: Ordering, left: Sym, right: Sym): SymbolicTruth {
    this.#scope.onOrdering?.(test, left);
    const [a, b] = op === '<' || op === '<=' ? [termIn(left), termIn(right)] : [termIn(right), termIn(left)];
    const holds = op === '<=' || op === '>=' ? le(a, b) : lt(a, b);
    return truthWithGaps(certain(holds), left, right, this.failing(test)(or(left.none, right.none)));
  }

  #test(test: ExpressionOf<'operation'>, op: Exclude<Operator, ArithmeticOperator>, locals: Locals): SymbolicTruth {
    const { args } = test;
    if (op === 'and' || op === 'or') return (op === 'and' ? every : some)(args.map((arg) => this.truth(arg, locals)));
    if (op === 'not') return opposite(this.truth(operands(test)[0], locals));
    const [left, right, third] = args.map((arg) => this.value(arg, locals)) as [Sym, Sym, Sym];
    const exact = exactTextIn(test.exact, this.#scope.spellings);
    if (op === '=' || op === '!=') return op === '=' ? equal(left, right, exact) : opposite(equal(left, right, exact));
    if (op === 'between')
      return every([this.#ordering(test, '>=', left, right), this.#ordering(test, '<=', left, third)]);
    if (op !== 'in' && op !== 'subset') return this.#ordering(test, op, left, right);
    const list = listIn(right);
    const isMany = op === 'subset' && left.body.kind === 'list';
    const tested = listIn(left);
    const found = isMany
      ? everyItem(
          tested,
          tested.members.map(({ item }) => isIn(item, list, exact)),
        )
      : isIn(left, list, exact);
    const safe = [list, ...(isMany ? [tested] : [])].reduce(
      (result, each) =>
        soundForUnseen(
          result,
          each,
          () => `${op} ${each === list} ${JSON.stringify(test.exact)}`,
          () => [each === list ? left : right],
          this.failing(test),
        ),
      asSym(found),
    );
    const lacksList = or(right.none, op === 'subset' ? left.none : FALSE);
    return truthWithGaps(truthOf(safe), left, right, this.failing(test)(lacksList));
  }

  #overList(whole: Expression, source: Expression, locals: Locals, work: (loop: EncodedLoop) => Sym): Sym {
    const each = source.kind === 'each' ? source : undefined;
    const { dependencies } = this.#scope;
    const from = each?.list ?? source;
    const form = whole.kind === 'call' ? formOf(whole) : undefined;
    const place = form?.kind === 'list' && form.extend && !each?.order && this.#placeAskedBy(from);
    const listed = place ? this.#noted(place.before(true)) : this.value(from, locals);
    const list = listIn(listed);
    const loop: EncodedLoop = { list, kept: [], values: [] };
    const keys: Sym[][] = [];
    const { key: read } = this.noteReads(() => {
      for (const { item } of list.members) {
        const inside = each ? new Map(locals).set(each.item, item) : locals;
        loop.kept.push(each?.where ? this.truth(each.where, inside) : ALWAYS);
        loop.values.push(each ? this.value(each.value, inside) : item);
        keys.push(each?.order?.map(({ key }) => this.value(key, inside)) ?? []);
      }
    });
    const others = () => (each ? outerReads(each, dependencies).map((read) => this.value(read, locals)) : []);
    // The concluded fields of the items are not among the terms of the list.
    const meaning = () => meaningOf(whole, dependencies) + (dependencies.items ? read() : '');
    const fail = this.failing(whole);
    const sorted = each?.order && sortedLoop(loop, keys, each.order, this.#scope.spellings, fail);
    const result = sorted ? withGaps(work(sorted.loop), sorted.gap) : work(loop);
    return withGaps(soundForUnseen(result, list, meaning, others, fail), listed, fail(listed.none));
  }

  #placeAskedBy(call: Expression): ItemPlace | undefined {
    const item = itemAskedAbout(call, this.#scope.dependencies.functions);
    return item === undefined ? undefined : this.#frame?.placeOf(item);
  }

  #call(call: ExpressionOf<'call'>, locals: Locals): Sym {
    const { name, args } = call;
    const formula = this.#scope.dependencies.functions.get(name);
    if (formula) {
      const given = formula.parameters.map(
        (parameter, at) =>
          [parameter.name, this.fit(parameter.type, this.value(args[at] as Expression, locals), parameter)] as const,
      );
      return this.value(formula.body, new Map(given));
    }
    const place = this.#placeAskedBy(call);
    if (place) return this.#noted(name === 'position' ? place.position() : place.before(false));
    const form = formOf(call);
    if (form.kind === 'values')
      return this.#calculation(call, form, CALL_ENCODERS[name as keyof typeof CALL_ENCODERS], locals);
    const encode = LOOP_ENCODERS[name as keyof typeof LOOP_ENCODERS];
    const exact = exactTextIn(call.exact, this.#scope.spellings);
    return this.#overList(call, operands(call)[0], locals, (loop) => encode(loop, this.failing(call), exact));
  }
}
