import { HornbookError } from '../../kb/errors.ts';
import { operands } from '../../kb/expressions.ts';
import type { Expression, ExpressionOf, Formula, Type } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';
import { constantOf } from '../../kb/values.ts';
import { anyOf, FALSE, le, lt, not, number, or, type Term } from '../solver/terms.ts';
import { type CalculationName, calculate, type EncodedResult, shift } from './calculations.ts';
import { equal, everyItem, isIn } from './equality.ts';
import { fitted } from './fit.ts';
import { type EncodedLoop, listFrom, SUMMARIES } from './lists.ts';
import { meaningOf, outerReads } from './outer-reads.ts';
import type { Spellings } from './spellings.ts';
import {
  either,
  firstGap,
  gapWhen,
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
  functions: ReadonlyMap<string, Formula>;
  spellings: Spellings;
  /** The serial numbers of the places that can fail. */
  causes: Map<object, Term>;
  /** Hears of each test that puts two values in order, with the first of them. */
  onOrdering?: ((test: ExpressionOf<'operation'>, left: Sym) => void) | undefined;
}

/** The rules unfold into more than can be reasoned about. */
export class TooLarge extends HornbookError {}

export function unlessTooLarge<T>(encode: () => T): T | TooLarge {
  try {
    return encode();
  } catch (error) {
    if (error instanceof TooLarge) return error;
    throw error;
  }
}

const MOST_STEPS = 1_000_000;
const NO_LOCALS: Locals = new Map();

/** What each expression comes to. It follows the engine's `Evaluator` case by case. */
export class ExpressionEncoder {
  readonly #around: EncodingScope;
  #steps = 0;

  constructor(around: EncodingScope) {
    this.#around = around;
  }

  failing(place: object): (when: Term) => SymbolicGap {
    const { causes } = this.#around;
    return (gap) => {
      if (gap === FALSE) return NO_GAP;
      if (!causes.has(place)) causes.set(place, number(causes.size + 1));
      return { gap, cause: causes.get(place) as Term };
    };
  }

  fit(type: Type, sym: Sym, place: object): Sym {
    return fitted(type, sym, this.failing(place), this.#around.spellings);
  }

  truth(test: Expression, locals = NO_LOCALS): SymbolicTruth {
    return truthOf(this.value(test, locals));
  }

  value(expression: Expression, locals = NO_LOCALS): Sym {
    // Only functions and `for` are unfolded more than once, so only they can outgrow the text of the rules.
    if (locals !== NO_LOCALS && ++this.#steps > MOST_STEPS) {
      throw new TooLarge('functions and lists are nested too deeply here to be followed');
    }
    const constant = constantOf(expression);
    if (constant !== undefined) return symOf(constant, this.#around.spellings);
    const inner = (part: Expression) => this.value(part, locals);
    switch (expression.kind) {
      case 'variable':
        return this.#around.read(expression.name);
      case 'local':
        return locals.get(expression.name) ?? NONE;
      case 'field': {
        const record = inner(expression.of);
        const field = (record.body.kind === 'record' && record.body.fields.get(expression.name)) || NONE;
        return { ...field, ...firstGap([record, gapWhen(not(record.none), field)]), none: or(record.none, field.none) };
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
      case 'shift': {
        const args = [inner(expression.moment), inner(expression.amount)] as const;
        return this.#calculated(expression, args, shift(expression.op, expression.unit, ...args));
      }
      case 'operation': {
        const test = this.#test(expression, locals);
        if (!test) return this.#calculation(expression, expression.op as CalculationName, locals);
        return asSym(test);
      }
      case 'call':
        return this.#call(expression, locals);
      default:
        throw new TypeError(`an unchecked ${expression.kind} reached the solver`);
    }
  }

  #calculated(whole: Expression, args: readonly Sym[], { body, fails = FALSE }: EncodedResult): Sym {
    const own = this.failing(whole)(or(anyOf(args.map(({ none }) => none)), fails));
    return { ...firstGap([...args, own]), none: FALSE, body };
  }

  #calculation(whole: ExpressionOf<'operation' | 'call'>, name: CalculationName, locals: Locals): Sym {
    const args = whole.args.map((arg) => this.value(arg, locals));
    return this.#calculated(
      whole,
      args,
      calculate(name, args, this.#around.spellings, () => printExpression(whole)),
    );
  }

  #ordering(test: ExpressionOf<'operation'>, op: Ordering, left: Sym, right: Sym): SymbolicTruth {
    this.#around.onOrdering?.(test, left);
    const [a, b] = op.startsWith('<') ? [termIn(left), termIn(right)] : [termIn(right), termIn(left)];
    return truthWithGaps(
      certain(op.endsWith('=') ? le(a, b) : lt(a, b)),
      left,
      right,
      this.failing(test)(or(left.none, right.none)),
    );
  }

  #test(test: ExpressionOf<'operation'>, locals: Locals): SymbolicTruth | undefined {
    const { op, args } = test;
    if (op === 'and' || op === 'or') return (op === 'and' ? every : some)(args.map((arg) => this.truth(arg, locals)));
    if (op === 'not') return opposite(this.truth(operands(test)[0], locals));
    if (/^([-+*/^]|negate)$/.test(op)) return undefined;
    const [left, right, third] = args.map((arg) => this.value(arg, locals)) as [Sym, Sym, Sym];
    if (op === '=' || op === '!=') return op === '=' ? equal(left, right) : opposite(equal(left, right));
    if (op === 'between')
      return every([this.#ordering(test, '>=', left, right), this.#ordering(test, '<=', left, third)]);
    if (op !== 'in' && op !== 'subset') return this.#ordering(test, op as Ordering, left, right);
    const list = listIn(right);
    const isMany = op === 'subset' && left.body.kind === 'list';
    const tested = listIn(left);
    const found = isMany
      ? everyItem(
          tested,
          tested.members.map(({ item }) => isIn(item, list)),
        )
      : isIn(left, list);
    const safe = [list, ...(isMany ? [tested] : [])].reduce(
      (result, each) =>
        soundForUnseen(
          result,
          each,
          () => `${op} ${each === list}`,
          () => [each === list ? left : right],
          this.failing(test),
        ),
      asSym(found),
    );
    return truthWithGaps(
      truthOf(safe),
      left,
      right,
      this.failing(test)(or(right.none, op === 'subset' ? left.none : FALSE)),
    );
  }

  #overList(whole: Expression, source: Expression, locals: Locals, work: (walk: EncodedLoop) => Sym): Sym {
    const each = source.kind === 'each' ? source : undefined;
    const listed = this.value(each?.list ?? source, locals);
    const list = listIn(listed);
    const walk: EncodedLoop = { list, kept: [], values: [] };
    for (const { item } of list.members) {
      const inside = each ? new Map(locals).set(each.item, item) : locals;
      walk.kept.push(each?.where ? this.truth(each.where, inside) : ALWAYS);
      walk.values.push(each ? this.value(each.value, inside) : item);
    }
    const others = () => (each ? outerReads(each, this.#around.functions).map((read) => this.value(read, locals)) : []);
    const result = soundForUnseen(
      work(walk),
      list,
      () => meaningOf(whole, this.#around.functions),
      others,
      this.failing(whole),
    );
    return withGaps(result, listed, this.failing(whole)(listed.none));
  }

  #call(call: ExpressionOf<'call'>, locals: Locals): Sym {
    const { name, args } = call;
    const formula = this.#around.functions.get(name);
    if (formula) {
      const given = formula.parameters.map(
        (parameter, at) =>
          [parameter.name, this.fit(parameter.type, this.value(args[at] as Expression, locals), parameter)] as const,
      );
      return this.value(formula.body, new Map(given));
    }
    if (args.length > 1 || !Object.hasOwn(SUMMARIES, name))
      return this.#calculation(call, name as CalculationName, locals);
    const summarise = SUMMARIES[name as keyof typeof SUMMARIES];
    return this.#overList(call, operands(call)[0], locals, (walk) => summarise(walk, this.failing(call)));
  }
}
