/** Finds the aspects that bear on a variable: the facts and values that its rules read, cut where those rules test them. */
import { call, either, local, numeral, operation } from '../../kb/build-expressions.ts';
import { formOf } from '../../kb/built-ins.ts';
import { readComparison } from '../../kb/comparisons.ts';
import { allParts, expressionsOf, isOperation, operands, partsOf, pathOf } from '../../kb/expressions.ts';
import type { Expression, Type } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';
import { choicesOf, isOrdered, isPlainScalar } from '../../kb/types.ts';
import { BOOLEAN } from '../../kb/value-types.ts';
import { constantOf } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { BandedColumn } from '../flat/column.ts';
import { Exact } from '../solver/terms.ts';
import type { Aspect, Loop } from './aspect.ts';
import { forEach, forSomeItem } from './group.ts';
import { Loops } from './loops.ts';
import { ReadableNames, type RulesInQuestion } from './readable-names.ts';
import { bodyFor, inlined, meetingPoint, substituted } from './rewriting.ts';
import { RuleValues } from './rule-values.ts';

const MAX_SIZE = 24;
const MAX_ASPECTS = 400;
/** The length of a list costs much, since "has 1 item" is an easy way to say nothing about the others. */
const COST = { fact: 1, ofItem: 0.1, count: 5.5, variable: 2.5, calculation: 2.2, forEachPart: 0.08 };
const TEST: Type = { kind: 'boolean' };
const SIGN: Type = { kind: 'number', choices: ['-1', '0', '1'] };
const ZERO = numeral(0);

const isConstant = (value: Expression): boolean => constantOf(value) !== undefined;

/** To say that two longer calculations differ would only repeat that the result does. */
const isSimple = (values: Expression[]): boolean =>
  allParts(values).length <= 6 && !allParts(values).some(({ kind }) => kind === 'call');

const isCut = ({ column: { type, constants } }: Aspect): boolean =>
  constants.length > 0 || !!type.optional || !!choicesOf(type);

/** The same aspect with more cuts. */
export function cutAt(aspect: Aspect, more: readonly Expression[]): Aspect {
  const { path, type, isComputed, constants } = aspect.column;
  const column = new BandedColumn(path, type, isComputed);
  for (const constant of [...constants, ...more]) column.note(constant);
  column.cut();
  return { ...aspect, column };
}

export class AspectsInRules {
  readonly all: Aspect[];
  readonly loops: Loops;
  readonly #question: RulesInQuestion;
  readonly #found = new Map<string, Aspect | undefined>();
  readonly #visited = new Set<string>();
  readonly #names: ReadableNames;
  readonly #versions: RuleValues[];
  /** The version that is being gone through. */
  #values: RuleValues;
  #rounds = false;

  constructor(question: RulesInQuestion) {
    const { variable, fields, programs, isSuspect } = question;
    this.#question = question;
    this.#names = new ReadableNames(question);
    this.loops = new Loops([...this.#names.fields.keys()]);
    this.#versions = programs.map((program) => new RuleValues(program, this.loops, this.#names.fields, isSuspect));
    this.#values = this.#versions[0] as RuleValues;
    // The variable's own blocks come first, so that its items keep the names that they have there.
    for (const rule of this.#values.rulesFor(variable).slice(0, 1)) this.#values.inCase(rule, ZERO);
    for (const [at, values] of this.#versions.entries()) {
      this.#values = values;
      for (const name of this.#names.upstream[at] ?? []) this.#visitRulesFor(name);
    }
    const byCost = [...this.#found.values()]
      .flatMap((each) => (each && isCut(each) ? each : []))
      .sort((a, b) => a.cost - b.cost);
    const kept = new Set(byCost.slice(0, MAX_ASPECTS));
    for (const { column } of kept) {
      // Where amounts are rounded, a change may begin only a cent past a limit.
      if (this.#rounds && column.type.kind === 'number' && !column.type.whole && column.type.unit !== 'percent')
        for (const limit of column.constants)
          for (const cent of [-0.01, 0.01])
            if (limit.kind === 'number') column.note(numeral(new Exact(limit.value).plus(cent).toFixed()));
      column.cut();
    }
    // Facts are named in the order in which they are declared.
    const placeOf = ({ column, loop }: Aspect) =>
      column.isComputed || loop ? fields.length : fields.findIndex(({ name }) => name === column.path[0]);
    this.all = [...kept].sort((a, b) => placeOf(a) - placeOf(b));
  }

  #visitRulesFor(name: string): void {
    const rules = this.#values.rulesFor(name);
    for (const rule of rules)
      for (const expression of expressionsOf(rule)) this.#visit(this.#values.inCase(rule, expression));
    const type = this.#values.program.variables.get(name)?.variable.type;
    if (!type || !isOrdered(type) || !rules.some(this.#question.isSuspect)) return;
    // A changed or a rival calculation may still come to the same for some facts.
    const values = this.#versions.flatMap((version) => version.valuesOf(name));
    for (const [at, a] of values.entries())
      for (const b of values.slice(at + 1)) this.#compare(a, b, !isSimple([a, b]));
  }

  #visit(part: Expression): void {
    if (isConstant(part)) return;
    const key = `${this.#versions.indexOf(this.#values)} ${printExpression(part)}`;
    if (this.#visited.has(key) || this.#visited.add(key).size > 50 * MAX_ASPECTS) return;
    const { functions } = this.#values.program.dependencies;
    const formula = part.kind === 'call' && functions.get(part.name);
    if (part.kind === 'each') {
      const loop = this.loops.over(part.list, part.item);
      const locals = new Map(loop && [[part.item, local(loop.item)]]);
      for (const inner of partsOf(part)) this.#visit(inner === part.list ? inner : substituted(inner, locals));
      return;
    }
    for (const inner of partsOf(part)) this.#visit(inner);
    if (formula) this.#visit(bodyFor(formula, part.args));
    else if (pathOf(part) ?? pathOf(part, 'local')) this.#visitName(part);
    else if (part.kind === 'operation' || part.kind === 'call') this.#visitCalculation(inlined(part, functions));
  }

  #visitName(name: Expression): void {
    const type = this.#values.typeOf(name);
    if (type?.optional && !isPlainScalar(type)) this.#note(operation('=', name, { kind: 'none' }), TEST);
    if (type?.kind !== 'list') return void this.#note(name, type);
    const count = call('count', name);
    const length = this.#note(count, this.#values.typeOfFigure(count, ZERO), numeral(1));
    if (!length) return;
    length.column.note(ZERO);
    // That a list has any item at all is far plainer than any other test of its length.
    const column = new BandedColumn([], length.column.type, true);
    column.note(ZERO);
    this.#found.set(`any ${printExpression(name)}`, { ...length, column, cost: COST.fact });
  }

  #visitCalculation(part: Expression): void {
    if (part.kind !== 'operation' && part.kind !== 'call') return;
    const [a, b, c] = operands(part);
    this.#rounds ||= part.kind === 'call' && part.name.startsWith('round');
    const isMinMax = part.kind === 'call' && (part.name === 'min' || part.name === 'max');
    if (isOperation(part, '*', '/')) for (const factor of part.args) this.#compare(factor, ZERO);
    else if (isOperation(part, '<', '<=', '>', '>=', 'between') || isMinMax) {
      for (const other of part.args.slice(1)) this.#compare(a, other);
      if (c && isMinMax) this.#compare(b, c);
    } else if (isOperation(part, '=', '!=', 'in')) {
      const { subject, op, constants, positive } = readComparison(part);
      if (op !== 'holds' && (this.#values.typeOf(subject) || !part.exact))
        for (const constant of constants) this.#compare(subject, constant);
      else if (part.op !== 'in' && [a, b].some((side) => isOrdered(this.#values.typeOf(side) ?? TEST)))
        this.#compare(a, b);
      else this.#noteTest(positive);
    } else if (
      part.kind === 'call' ? !this.#names.isOwnFunction(part) && formOf(part).gives === BOOLEAN : part.op === 'subset'
    )
      this.#noteTest(part);
    // A total also depends on whether any item at all passes a test.
    const loop = isOperation(part, '<', '<=', '>', '>=', 'between', '=', 'in') && this.loops.readBy(part);
    if (loop) this.#noteTest(forSomeItem(loop, part));
  }

  #mustOpen = (variable: string): boolean => this.#values.isFixed(variable) || !this.#question.mayName(variable);

  /** Notes the point at which one value passes another: as the rules have it, and in terms of facts where it can. */
  #compare(left: Expression, right: Expression, onlyOfNames = false): void {
    for (const isOpened of [this.#mustOpen, () => true]) {
      const [lefts = [], rights = []] = [left, right].map((side) => this.#values.forms(side, isOpened));
      for (const a of lefts)
        for (const b of rights) this.#noteMeeting(a, b, onlyOfNames || isOpened !== this.#mustOpen);
    }
  }

  #noteMeeting(a: Expression, b: Expression, onlyOfNames: boolean): void {
    const [subject, other] = isConstant(a) ? [b, a] : [a, b];
    const isFigure = other.kind === 'number' || !isConstant(other);
    const point = isFigure ? meetingPoint(subject, other) : undefined;
    if (point === 'nowhere' || isConstant(subject)) return;
    const isOnFigure = point && point.value !== subject && (point.at.dp() <= 10 || this.#values.isWhole(point.value));
    const [value, constant] = isOnFigure
      ? [point.value, numeral(point.at.toDecimalPlaces(10).toFixed())]
      : [subject, other];
    const type = this.#values.typeOf(value);
    const [counted] = value.kind === 'call' && value.name === 'count' && !onlyOfNames ? value.args : [];
    if (counted?.kind === 'each' && counted.where) this.#noteTest(call('any', forEach(counted, counted.where)));
    if (type && isConstant(constant) && type.kind !== 'datetime') this.#note(value, type, constant);
    else if (onlyOfNames) return;
    else if (/^(number|date)$/.test(constant.kind))
      this.#note(value, this.#values.typeOfFigure(value, constant), constant);
    else if (isConstant(constant) && constant.kind !== 'datetime') this.#noteTest(operation('=', value, constant));
    else {
      const sign = either(
        operation('<', value, constant),
        numeral(-1),
        either(operation('>', value, constant), numeral(1), ZERO),
      );
      const isKnown = this.#found.has(printExpression(operation('-', constant, value)));
      if (!isKnown) this.#add(printExpression(operation('-', value, constant)), sign, SIGN, [value, constant]);
    }
  }

  #noteTest(test: Expression): void {
    for (const form of this.#values.forms(test, this.#mustOpen)) this.#note(form, TEST);
  }

  #note(subject: Expression, type: Type | undefined, constant?: Expression): Aspect | undefined {
    const aspect = type && isPlainScalar(type) ? this.#add(printExpression(subject), subject, type) : undefined;
    if (!aspect) return undefined;
    aspect.column.note(constant ?? ZERO);
    if (constant && constantOf(constant) === 0) aspect.isCutForSign = false;
    else if (!constant) aspect.isCutForSign ??= true;
    return aspect;
  }

  #add(key: string, subject: Expression, type: Type, sides?: [Expression, Expression]): Aspect | undefined {
    return cached(this.#found, key, () => {
      const parts = allParts(sides ?? [subject]);
      const loop = this.loops.readBy(subject);
      const version = this.#names.upstream.findIndex(
        (_, at) => (at === 0 || !loop) && parts.every((part) => this.#names.canRead(part, at)),
      );
      const readsFacts = parts.some(({ kind }) => kind === 'variable' || kind === 'local');
      if (version < 0 || loop === null || !readsFacts || parts.length > MAX_SIZE) return undefined;
      const path = pathOf(subject) ?? pathOf(subject, 'local');
      const isFact = !!path && !parts.some((part) => this.#values.variableAt(part));
      const isCount =
        subject.kind === 'call' && subject.name === 'count' && !!this.#values.typeOf(operands(subject)[0]);
      const calculated = isCount ? COST.count : COST.calculation + COST.forEachPart * parts.length;
      const cost = (isFact ? COST.fact : path ? COST.variable : calculated) + (loop ? COST.ofItem : 0);
      return { subject, column: new BandedColumn(path ?? [], type, !isFact), sides, loop, version, cost };
    });
  }

  canGoThrough(loop: Loop): boolean {
    return this.#names.canGoThrough(loop);
  }
}
