import { Evaluator } from '../../engine/evaluation/evaluator.ts';
import { findFact } from '../../engine/facts/fact-paths.ts';
import { fitTo } from '../../engine/facts/fit.ts';
import { fractionOf } from '../../kb/big-numbers.ts';
import { named } from '../../kb/build-expressions.ts';
import { includesLimit, isUpperLimit, limitsIn, MIRRORED, type Ordering } from '../../kb/comparisons.ts';
import { isOperation, operands, partsOf, pathOf } from '../../kb/expressions.ts';
import { equal } from '../../kb/logic.ts';
import type { CompiledKb, Expression, ExpressionOf, Formula, Type } from '../../kb/model.ts';
import { isNum, printsExactly } from '../../kb/numbers.ts';
import { printExpression, printText, printValue } from '../../kb/print.ts';
import { choicesOf, isPlainScalar } from '../../kb/types.ts';
import { constantOf, Failure, gapIn, type RuntimeValue } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { ticked } from '../../util/wording.ts';
import {
  EVERYWHERE,
  type FactRegion,
  type FlatFact,
  intersection,
  MAX_RULES,
  NOWHERE,
  TooManyRules,
  union,
  where,
  without,
} from './regions.ts';

/** One value of an expression, and the facts for which it has that value. */
export interface ValueInRegion {
  value: RuntimeValue;
  region: FactRegion;
}

/** Where a condition holds, and where it fails to have a value. Everywhere else it is false. */
export interface RegionTruth {
  yes: FactRegion;
  broken: FactRegion;
}

/** Something that BRR cannot express. The message completes a sentence that starts with the rule's name. */
export class Inexpressible extends Error {}

type Locals = ReadonlyMap<string, { expression: Expression; locals: Locals; type: Type }>;

export const BROKEN = new Failure({ message: 'no value' });
/** How a fact is tested. `has` is for a list that holds the value, and `within` for a text that is part of it. */
type FactTest = Ordering | '=' | 'in' | 'subset' | 'has' | 'within';

const NO_LOCALS: Locals = new Map();
const SCOPE = { owner: '', place: { line: 1, column: 1 } };

const notCompared = ({ id }: FlatFact): string => `uses ${ticked(id)} other than to compare it with a constant`;

const sure = (yes: FactRegion): RegionTruth => ({ yes, broken: NOWHERE });
const opposite = ({ yes, broken }: RegionTruth): RegionTruth => ({
  yes: without(without(EVERYWHERE, yes), broken),
  broken,
});

/** Whether a parameter passes a fact on unchanged. One with limits or choices may refuse it, and a list wraps a single value. */
function takesAsItIs(parameter: Type, given: Type): boolean {
  if (parameter.kind === 'list') return given.kind === 'list' && takesAsItIs(parameter.item, given.item);
  if ('choices' in parameter) return false;
  return parameter.kind !== 'number' || !(parameter.whole || parameter.min || parameter.max);
}

export const fittedTo = (type: Type, cases: readonly ValueInRegion[]): ValueInRegion[] => {
  const fit = fitTo(type, '', () => BROKEN);
  return cases.map(({ value, region }) => ({ value: fit(value), region }));
};

/** A key that differs for any two values. Printing alone would make a third look like its first 34 digits. */
export function exactText(value: RuntimeValue): string {
  if (Array.isArray(value)) return `[${value.map(exactText).join()}]`;
  if (value instanceof Map)
    return `{${[...value].map(([name, field]) => `${printText(name)}: ${exactText(field)}`).join()}}`;
  if (!isNum(value) || printsExactly(value)) return printValue(value);
  const { numerator, denominator } = fractionOf(value);
  return `${numerator}/${denominator}`;
}

/** One case for each value that can come about. */
export function merged(cases: readonly ValueInRegion[]): ValueInRegion[] {
  const groups = new Map<string, { value: RuntimeValue; regions: FactRegion[] }>();
  for (const { value, region } of cases.filter((each) => each.region.length > 0)) {
    const canonical = gapIn(value) ? BROKEN : value;
    cached(groups, exactText(canonical), () => ({ value: canonical, regions: [] })).regions.push(region);
  }
  return [...groups.values()].map(({ value, regions }) => ({ value, region: union(regions) }));
}

export function everyOf(parts: readonly RegionTruth[]): RegionTruth {
  const yes = parts.reduce((region, part) => intersection(region, part.yes), EVERYWHERE);
  if (parts.every(({ broken }) => broken.length === 0)) return sure(yes);
  const notFalse = parts.reduce((region, part) => intersection(region, union([part.yes, part.broken])), EVERYWHERE);
  return { yes, broken: without(notFalse, yes) };
}

export function someOf(parts: readonly RegionTruth[]): RegionTruth {
  const yes = union(parts.map((part) => part.yes));
  return { yes, broken: without(union(parts.map(({ broken }) => broken)), yes) };
}

/** Evaluates expressions for all facts at once. Parts with few values are run in the engine for each combination. */
export class FlatExpressions {
  readonly #kb: CompiledKb;
  readonly #read: (variable: string) => ValueInRegion[];
  readonly #facts = new Map<string, FlatFact>();

  constructor(kb: CompiledKb, read: (variable: string) => ValueInRegion[]) {
    this.#kb = kb;
    this.#read = read;
  }

  #formulaFor(call: Expression): Formula | undefined {
    return call.kind === 'call' ? this.#kb.functions.find(({ name }) => name === call.name) : undefined;
  }

  /** The input or field that an expression reads, directly or through a parameter. */
  #factIn(expression: Expression, locals: Locals): FlatFact | undefined {
    const local = expression.kind === 'local' ? locals.get(expression.name) : undefined;
    if (local) {
      const fact = this.#factIn(local.expression, local.locals);
      return fact && takesAsItIs(local.type, fact.type) ? fact : undefined;
    }
    const path = pathOf(expression);
    const found = path && findFact(this.#kb.inputs, path.join('.'));
    if (!path || !found) return undefined;
    const wholes = path.map((_, at) => findFact(this.#kb.inputs, path.slice(0, at + 1).join('.')));
    const isOptional = wholes.some((whole) => whole?.field.type.optional);
    const id = path.join('.');
    if (isOptional) throw new Inexpressible(`reads ${ticked(id)}, which may be none, and BRR takes none for unknown`);
    return cached(this.#facts, id, () => ({ id, label: found.label, type: found.field.type }));
  }

  #tested(fact: FlatFact, operator: 'IS_IN' | 'SUBSET', value: RuntimeValue): FactRegion {
    const key = `${fact.id}\n${operator} ${exactText(value)}`;
    const tested = cached(
      this.#facts,
      key,
      (): FlatFact => ({ ...fact, type: { kind: 'boolean' }, test: { operator, value } }),
    );
    return where(tested, { among: [true] });
  }

  #compared(fact: FlatFact, op: FactTest, value: RuntimeValue, whole: Expression): FactRegion {
    const { kind } = fact.type;
    const item = kind === 'list' && !fact.type.item.optional ? fact.type.item : undefined;
    const choices = item && choicesOf(item);
    if (op === 'within') return this.#tested(fact, 'IS_IN', value);
    if (op === 'subset' && item) return this.#tested(fact, 'SUBSET', value);
    if (op === 'has' && choices) {
      const others = choices.filter((each) => equal(each, value) !== true);
      return without(EVERYWHERE, this.#tested(fact, 'SUBSET', others));
    }
    const isPlain = isPlainScalar(fact.type);
    if (isPlain && op === '=') return where(fact, { among: value === null ? [] : [value] });
    if (isPlain && Array.isArray(value)) return where(fact, { among: value.filter((each) => each !== null) });
    if (!isNum(value) || kind !== 'number')
      throw new Inexpressible(`tests ${ticked(printExpression(whole))}, and BRR has no such test for a ${kind}`);
    const end = { at: value, isOpen: !includesLimit(op as Ordering) };
    return where(fact, isUpperLimit(op as Ordering) ? { high: end } : { low: end });
  }

  /** Undefined unless one side is a fact. */
  #comparison(
    test: ExpressionOf<'operation' | 'call'>,
    ops: [first: FactTest | undefined, second: FactTest | undefined],
    locals: Locals,
  ): RegionTruth | undefined {
    const facts = test.args.map((arg) => this.#factIn(arg, locals));
    const usable = [0, 1].filter((side) => facts[side] && ops[side]);
    const side = usable.find((each) => !choicesOf(facts[each]?.type as Type)) ?? usable[0];
    if (side === undefined) return undefined;
    const [fact, op] = [facts[side] as FlatFact, ops[side] as FactTest];
    const cases = this.cases(test.args[1 - side] as Expression, locals);
    const fails = ({ value }: ValueInRegion) => value === BROKEN || (value === null && op !== '=' && op !== 'has');
    const usableCases = cases.filter((each) => !fails(each));
    const passing = usableCases.map(({ value, region }) => intersection(this.#compared(fact, op, value, test), region));
    return { yes: union(passing), broken: union(cases.filter(fails).map(({ region }) => region)) };
  }

  #test(test: Expression, locals: Locals): RegionTruth | undefined {
    const fact = this.#factIn(test, locals);
    if (fact) return fact.type.kind === 'boolean' ? sure(where(fact, { among: [true] })) : undefined;
    if (test.kind === 'call' && test.name === 'contains' && !this.#formulaFor(test)) {
      const part = this.#factIn(operands(test)[1], locals);
      return part && !choicesOf(part.type) ? this.#comparison(test, [undefined, 'within'], locals) : undefined;
    }
    if (test.kind !== 'operation') return undefined;
    if (isOperation(test, 'and', 'or'))
      return (test.op === 'and' ? everyOf : someOf)(test.args.map((arg) => this.truth(arg, locals)));
    if (test.op === 'not' || test.op === '!=')
      return opposite(this.truth(test.op === 'not' ? operands(test)[0] : { ...test, op: '=' }, locals));
    if (test.op === 'between') return everyOf(limitsIn(test).map((limit) => this.truth(limit, locals)));
    if (test.op === 'in' || test.op === 'subset')
      return this.#comparison(test, [test.op, test.op === 'in' ? 'has' : undefined], locals);
    if (!isOperation(test, '=', '<', '<=', '>', '>=')) return undefined;
    // Either side may be the fact, and the other may be anything that has only a few values.
    return this.#comparison(test, [test.op, MIRRORED[test.op]], locals);
  }

  truth(test: Expression, locals = NO_LOCALS): RegionTruth {
    const direct = this.#test(test, locals);
    if (direct) return direct;
    const cases = this.cases(test, locals);
    const regionOf = (wanted: RuntimeValue) => cases.find(({ value }) => value === wanted)?.region ?? NOWHERE;
    return { yes: regionOf(true), broken: regionOf(BROKEN) };
  }

  cases(expression: Expression, locals = NO_LOCALS): ValueInRegion[] {
    const constant = constantOf(expression);
    if (constant !== undefined) return [{ value: constant, region: EVERYWHERE }];
    const truth = this.#test(expression, locals);
    if (truth)
      return merged([
        { value: true, region: truth.yes },
        { value: false, region: opposite(truth).yes },
        { value: BROKEN, region: truth.broken },
      ]);
    const fact = this.#factIn(expression, locals);
    if (fact) {
      const values = choicesOf(fact.type);
      if (!values) throw new Inexpressible(notCompared(fact));
      return values.map((value) => ({ value, region: where(fact, { among: [value] }) }));
    }
    if (expression.kind === 'variable') return this.#read(expression.name);
    const local = expression.kind === 'local' ? locals.get(expression.name) : undefined;
    if (local) return merged(fittedTo(local.type, this.cases(local.expression, local.locals)));
    if (expression.kind === 'if') {
      const condition = this.truth(expression.condition, locals);
      const branch = (part: Expression, within: FactRegion) =>
        this.cases(part, locals).map(({ value, region }) => ({ value, region: intersection(within, region) }));
      return merged([
        ...branch(expression.yes, condition.yes),
        ...branch(expression.no, opposite(condition).yes),
        { value: BROKEN, region: condition.broken },
      ]);
    }
    const formula = this.#formulaFor(expression);
    if (!formula) return this.#byEngine(expression, locals);
    const args = partsOf(expression);
    return this.cases(
      formula.body,
      new Map(
        formula.parameters.map(({ name, type }, at) => [name, { expression: args[at] as Expression, locals, type }]),
      ),
    );
  }

  #byEngine(expression: Expression, locals: Locals): ValueInRegion[] {
    const parts = partsOf(expression);
    if (expression.kind === 'each') throw new Inexpressible('goes through a list with `for`');
    const open = parts.map((part) => this.#factIn(part, locals)).find((fact) => fact && !choicesOf(fact.type));
    if (open && expression.kind === 'call')
      throw new Inexpressible(`${notCompared(open)}: it gives it to the function ${ticked(expression.name)}`);
    const slots = new Map(parts.map((_, at) => [String(at), at]));
    const template = JSON.parse(
      JSON.stringify(expression, (_, part) => (parts.includes(part) ? named(String(parts.indexOf(part))) : part)),
    );
    const evaluate = new Evaluator(slots).prepare(template, SCOPE);
    let combinations = [{ values: [] as RuntimeValue[], region: EVERYWHERE }];
    for (const part of parts) {
      const cases = this.cases(part, locals);
      if (combinations.length * cases.length > MAX_RULES) throw new TooManyRules();
      combinations = combinations
        .flatMap((soFar) =>
          cases.map(({ value, region }) => ({
            values: [...soFar.values, value],
            region: intersection(soFar.region, region),
          })),
        )
        .filter(({ region }) => region.length > 0);
    }
    return merged(combinations.map(({ values, region }) => ({ value: evaluate(values), region })));
  }
}
