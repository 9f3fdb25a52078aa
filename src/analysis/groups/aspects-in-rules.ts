/** Finds the aspects that bear on a variable: the facts and values that its rules read, cut where those rules test them. */
import type { Program } from '../../engine/evaluation/program.ts';
import { itemVariable, listName } from '../../kb/blocks.ts';
import { call, either, local, numeral, operation } from '../../kb/build-expressions.ts';
import { formOf, itemAskedAbout } from '../../kb/built-ins.ts';
import { isArithmetic } from '../../kb/calculations.ts';
import { readComparison } from '../../kb/comparisons.ts';
import { allParts, expressionsOf, isOperation, operands, partsOf, pathOf } from '../../kb/expressions.ts';
import { withItemFields } from '../../kb/item-fields.ts';
import type { Expression, ExpressionOf, Field, Rule, Type } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';
import { ownNameOf } from '../../kb/text.ts';
import { choicesOf, fieldNamed, fieldsOf, isOrdered, isPlainScalar, itemOrSelf } from '../../kb/types.ts';
import { BOOLEAN } from '../../kb/value-types.ts';
import { constantOf } from '../../kb/values.ts';
import { freeName } from '../../language/editing/write-declarations.ts';
import { cached } from '../../util/cache.ts';
import { uniqueBy } from '../../util/collections.ts';
import { withDependencies } from '../encoding/dependents.ts';
import { BandedColumn } from '../flat/column.ts';
import { Exact } from '../solver/terms.ts';
import type { Aspect, Loop } from './aspect.ts';
import { forEach, forSomeItem } from './group.ts';
import { bodyFor, inlined, localsIn, meetingPoint, substituted } from './rewriting.ts';

export interface RulesInQuestion {
  variable: string;
  /** The facts that groups range over. */
  fields: readonly Field[];
  /** One version of the rules, or the newer and the older. Each has the variable. */
  programs: readonly Program[];
  /** Whether a group may be described by this variable. */
  mayName(variable: string): boolean;
  /** Whether this is one of the rules that have changed, or that are at fault. */
  isSuspect(rule: Rule): boolean;
}

/** Of a variable with more rules than this, only the suspects are read. */
const MAX_RULES = 300;
const MAX_FORMS = 8;
const MAX_DEPTH = 4;
const MAX_SIZE = 24;
const MAX_ASPECTS = 400;
/** The length of a list costs much, since "has 1 item" is an easy way to say nothing about the others. */
const COST = { fact: 1, ofItem: 0.1, count: 5.5, variable: 2.5, calculation: 2.2, forEachPart: 0.08 };
const TEST: Type = { kind: 'boolean' };
const SIGN: Type = { kind: 'number', choices: ['-1', '0', '1'] };
const WHOLE_CALLS = /^(count|length|year|month|day|weekday|hour|minute|floor|ceiling|\w+_between)$/;
const ZERO = numeral(0);

const isConstant = (value: Expression): boolean => constantOf(value) !== undefined;

/** To say that two longer calculations differ would only repeat that the result does. */
const isSimple = (values: Expression[]): boolean =>
  allParts(values).length <= 6 && !allParts(values).some(({ kind }) => kind === 'call');

const isCut = ({ column: { type, constants } }: Aspect): boolean =>
  constants.length > 0 || !!type.optional || !!choicesOf(type);

const fieldNamesIn = (fields: readonly Field[]): string[] =>
  fields.flatMap(({ name, type }) => [name, ...fieldNamesIn(fieldsOf(itemOrSelf(type)))]);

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
  /** By the name of the list. */
  readonly loops = new Map<string, Loop>();
  readonly #question: RulesInQuestion;
  readonly #found = new Map<string, Aspect | undefined>();
  readonly #visited = new Set<string>();
  readonly #wholes = new Map<string, boolean>();
  readonly #named: Map<string, Field>;
  /** For each version, the inputs and variables that the variable depends on. */
  readonly #upstream: Set<string>[];
  /** For each version, the fields that a description cannot read in it. */
  readonly #hidden: Set<string>[];
  #program: Program;
  #rounds = false;

  constructor(question: RulesInQuestion) {
    const { variable, fields, programs, mayName } = question;
    const variables = programs.toReversed().flatMap(({ kb }) => kb.variables);
    this.#question = question;
    this.#program = programs[0] as Program;
    const nameable = uniqueBy(variables, ({ name }) => name).filter(({ name }) => mayName(name));
    this.#named = new Map(
      withItemFields({ inputs: [...fields], variables: nameable }).map((each) => [each.name, each]),
    );
    this.#upstream = programs.map((program) => withDependencies(program, [variable]));
    this.#hidden = programs.map(({ kb }, at) => {
      const own = new Set(fieldNamesIn(kb.inputs));
      const isRead = (name: string) => name !== variable && this.#upstream[at]?.has(name) && mayName(name);
      const concluded = variables.filter(({ name, list }) => list && !isRead(name)).map(ownNameOf);
      return new Set([...fieldNamesIn(fields).filter((name) => !own.has(name)), ...concluded]);
    });
    for (const rule of this.#rulesFor(variable).slice(0, 1)) this.#inCase(rule, ZERO);
    for (const [at, program] of programs.entries()) {
      this.#program = program;
      for (const name of this.#upstream[at] ?? []) this.#visitRulesFor(name);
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

  #rulesFor(name: string, { dependencies } = this.#program): Rule[] {
    const own = dependencies.rulesFor.get(name) ?? [];
    // An earlier rule of a `first match` has a say even if it concludes something else.
    const groups = [...new Set(own.map(({ firstMatch }) => firstMatch ?? 0))];
    const all = [...new Set([...own, ...groups.flatMap((group) => dependencies.firstMatches.get(group) ?? [])])];
    return all.length > MAX_RULES ? all.filter(this.#question.isSuspect).slice(0, MAX_RULES) : all;
  }

  /** The values that rules give a variable, with those of the suspects first. */
  #valuesOf(name: string, program = this.#program): Expression[] {
    const { isSuspect } = this.#question;
    const rules = this.#rulesFor(name, program).sort((a, b) => Number(isSuspect(b)) - Number(isSuspect(a)));
    const values = rules
      .slice(0, 2 * MAX_FORMS)
      .flatMap((rule) =>
        rule.conclusions
          .filter(({ variable, value }) => variable === name && value.kind !== 'too early' && value.kind !== 'lookup')
          .map(({ value }) => inlined(this.#inCase(rule, value, program), program.dependencies.functions)),
      );
    return uniqueBy(values, printExpression).slice(0, MAX_FORMS);
  }

  /** The loop over a list that is a name or a field. Each list has one, whatever the rules call its items. */
  #loopOver(list: Expression, item: string): Loop | undefined {
    const [first = '', ...steps] = pathOf(list, 'local') ?? [];
    const [parentName, parent] = [...this.loops].find(([, loop]) => loop.item === first) ?? [];
    const path = parent ? steps : pathOf(list);
    if (!path) return undefined;
    return cached(this.loops, listName(path, parentName), () => {
      const taken = [...this.#named.keys(), ...[...this.loops.values()].map((loop) => loop.item)];
      const loop: Loop = { item: freeName(item, new Set(taken)), list, chain: [...(parent?.chain ?? [])] };
      loop.chain.push(loop);
      return loop;
    });
  }

  /** An expression of a rule, with the items of its blocks called as in `loops`. */
  #inCase(rule: Rule, expression: Expression, { dependencies } = this.#program): Expression {
    const locals = new Map<string, Expression>();
    for (const { item, list } of dependencies.blocks.of(rule)?.chain ?? [])
      locals.set(item, local(this.#loopOver(substituted(list, locals), item)?.item ?? item));
    return locals.size > 0 ? substituted(expression, locals) : expression;
  }

  #visitRulesFor(name: string): void {
    const rules = this.#rulesFor(name);
    for (const rule of rules) for (const expression of expressionsOf(rule)) this.#visit(this.#inCase(rule, expression));
    const type = this.#program.variables.get(name)?.variable.type;
    if (!type || !isOrdered(type) || !rules.some(this.#question.isSuspect)) return;
    // A changed or a rival calculation may still come to the same for some facts.
    const values = this.#question.programs.flatMap((program) => this.#valuesOf(name, program));
    for (const [at, a] of values.entries())
      for (const b of values.slice(at + 1)) this.#compare(a, b, !isSimple([a, b]));
  }

  #visit(part: Expression): void {
    if (isConstant(part)) return;
    const key = `${this.#question.programs.indexOf(this.#program)} ${printExpression(part)}`;
    if (this.#visited.has(key) || this.#visited.add(key).size > 50 * MAX_ASPECTS) return;
    const { functions } = this.#program.dependencies;
    const formula = part.kind === 'call' && functions.get(part.name);
    if (part.kind === 'each') {
      const loop = this.#loopOver(part.list, part.item);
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
    const type = this.#typeOf(name);
    if (type?.optional && !isPlainScalar(type)) this.#note(operation('=', name, { kind: 'none' }), TEST);
    if (type?.kind !== 'list') return void this.#note(name, type);
    const count = call('count', name);
    const length = this.#note(count, this.#typeOfFigure(count, ZERO), numeral(1));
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
      if (op !== 'holds' && (this.#typeOf(subject) || !part.exact))
        for (const constant of constants) this.#compare(subject, constant);
      else if (part.op !== 'in' && [a, b].some((side) => isOrdered(this.#typeOf(side) ?? TEST))) this.#compare(a, b);
      else this.#noteTest(positive);
    } else if (part.kind === 'call' ? !this.#isOwn(part) && formOf(part).gives === BOOLEAN : part.op === 'subset')
      this.#noteTest(part);
    // A total also depends on whether any item at all passes a test.
    const loop = isOperation(part, '<', '<=', '>', '>=', 'between', '=', 'in') && this.#loopOf(part);
    if (loop) this.#noteTest(forSomeItem(loop, part));
  }

  #isOwn({ name }: ExpressionOf<'call'>): boolean {
    return this.#question.programs.some(({ dependencies }) => dependencies.functions.has(name));
  }

  /** The variable that this is the name of, for the case or for the item of a loop. */
  #variableAt(name: Expression): string | undefined {
    const item = name.kind === 'field' && name.of.kind === 'local' && name.of.name;
    const [list = ''] = [...this.loops].find(([, loop]) => loop.item === item) ?? [];
    const variable = name.kind === 'field' ? itemVariable(list, name.name) : name.kind === 'variable' && name.name;
    return variable && this.#program.variables.has(variable) ? variable : undefined;
  }

  /** What an expression may come to, with the value of one of its rules for each variable that `isOpened`. */
  #forms(value: Expression, isOpened: (variable: string) => boolean, depth = 0): Expression[] {
    const formsOf = (parts: readonly Expression[], at = depth) =>
      parts.flatMap((part) => this.#forms(part, isOpened, at)).slice(0, MAX_FORMS);
    const variable = this.#variableAt(value);
    if (variable && isOpened(variable) && depth < MAX_DEPTH) return formsOf(this.#valuesOf(variable), depth + 1);
    if (value.kind === 'if') return formsOf([value.yes, value.no]);
    if (value.kind === 'shift') return formsOf([value.amount]).map((amount) => ({ ...value, amount }));
    if (value.kind !== 'call' && value.kind !== 'operation') return [value];
    const choices = value.kind === 'call' && value.args[1] && /^(min|max)$/.test(value.name) ? formsOf(value.args) : [];
    const argLists = value.args.reduce<Expression[][]>(
      (soFar, arg) =>
        formsOf([arg])
          .flatMap((form) => soFar.map((args) => [...args, form]))
          .slice(0, MAX_FORMS),
      [[]],
    );
    return [...choices, ...argLists.map((args) => ({ ...value, args }))];
  }

  #mustOpen = (variable: string): boolean => {
    const [only, second] = this.#program.dependencies.rulesFor.get(variable) ?? [];
    const isFixed = !second && only?.kind === 'define' && only.conclusions.every(({ value }) => isConstant(value));
    return isFixed || !this.#question.mayName(variable);
  };

  /** Notes the point at which one value passes another: as the rules have it, and in terms of facts where it can. */
  #compare(left: Expression, right: Expression, onlyOfNames = false): void {
    for (const isOpened of [this.#mustOpen, () => true]) {
      const [lefts = [], rights = []] = [left, right].map((side) => this.#forms(side, isOpened));
      for (const a of lefts)
        for (const b of rights) this.#noteMeeting(a, b, onlyOfNames || isOpened !== this.#mustOpen);
    }
  }

  #noteMeeting(a: Expression, b: Expression, onlyOfNames: boolean): void {
    const [subject, other] = isConstant(a) ? [b, a] : [a, b];
    const isFigure = other.kind === 'number' || !isConstant(other);
    const point = isFigure ? meetingPoint(subject, other) : undefined;
    if (point === 'nowhere' || isConstant(subject)) return;
    const isOnFigure = point && point.value !== subject && (point.at.dp() <= 10 || this.#isWhole(point.value));
    const [value, constant] = isOnFigure
      ? [point.value, numeral(point.at.toDecimalPlaces(10).toFixed())]
      : [subject, other];
    const type = this.#typeOf(value);
    const [counted] = value.kind === 'call' && value.name === 'count' && !onlyOfNames ? value.args : [];
    if (counted?.kind === 'each' && counted.where) this.#noteTest(call('any', forEach(counted, counted.where)));
    if (type && isConstant(constant) && type.kind !== 'datetime') this.#note(value, type, constant);
    else if (onlyOfNames) return;
    else if (/^(number|date)$/.test(constant.kind)) this.#note(value, this.#typeOfFigure(value, constant), constant);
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
    for (const form of this.#forms(test, this.#mustOpen)) this.#note(form, TEST);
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
      const loop = this.#loopOf(subject);
      const version = this.#upstream.findIndex(
        (_, at) => (at === 0 || !loop) && parts.every((part) => this.#canRead(part, at)),
      );
      const readsFacts = parts.some(({ kind }) => kind === 'variable' || kind === 'local');
      if (version < 0 || loop === null || !readsFacts || parts.length > MAX_SIZE) return undefined;
      const path = pathOf(subject) ?? pathOf(subject, 'local');
      const isFact = !!path && !parts.some((part) => this.#variableAt(part));
      const isCount = subject.kind === 'call' && subject.name === 'count' && !!this.#typeOf(operands(subject)[0]);
      const calculated = isCount ? COST.count : COST.calculation + COST.forEachPart * parts.length;
      const cost = (isFact ? COST.fact : path ? COST.variable : calculated) + (loop ? COST.ofItem : 0);
      return { subject, column: new BandedColumn(path ?? [], type, !isFact), sides, loop, version, cost };
    });
  }

  /** The innermost loop whose item it reads. Null if it reads an item that is not in that loop's chain. */
  #loopOf(expression: Expression): Loop | undefined | null {
    const free = (part: Expression): string[] =>
      part.kind === 'each'
        ? [
            ...free(part.list),
            ...partsOf(part)
              .slice(1)
              .flatMap(free)
              .filter((name) => name !== part.item),
          ]
        : part.kind === 'local'
          ? localsIn([part])
          : partsOf(part).flatMap(free);
    const names = free(expression);
    if (names.length === 0) return undefined;
    const isInReach = ({ item, chain }: Loop) =>
      names.includes(item) && names.every((name) => chain.some((each) => each.item === name));
    return [...this.loops.values()].find(isInReach) ?? null;
  }

  #canRead(part: Expression, version: number): boolean {
    const { variable, programs } = this.#question;
    if (part.kind === 'field') return !this.#hidden[version]?.has(part.name);
    if (part.kind === 'call') return !this.#isOwn(part) && itemAskedAbout(part, new Map()) === undefined;
    if (part.kind !== 'variable') return part.kind !== 'lookup' && part.kind !== 'too early';
    const isConcluded = programs[version]?.variables.has(part.name);
    if (isConcluded ? !this.#question.mayName(part.name) : programs.some(({ variables }) => variables.has(part.name)))
      return false;
    return part.name !== variable && this.#named.has(part.name) && !!this.#upstream[version]?.has(part.name);
  }

  /** Whether lists can be gone through in a condition at all, and this one in the newer version. */
  canGoThrough({ chain }: Loop): boolean {
    const calls = chain.flatMap(({ list }) => [call('any', list), call('count', list)]);
    return allParts(calls).every((part) => this.#canRead(part, 0));
  }

  /** The declared type of a name or a field. It is optional too if no rule need apply. */
  #typeOf(name: Expression): Type | undefined {
    let type: Type | undefined;
    if (name.kind === 'variable') type = this.#named.get(name.name)?.type;
    else if (name.kind === 'local') {
      const list = [...this.loops.values()].find(({ item }) => item === name.name)?.list;
      const listed = list && this.#typeOf(list);
      return listed?.kind === 'list' ? listed.item : undefined;
    } else if (name.kind === 'field') {
      const holder = this.#typeOf(name.of);
      type = fieldNamed(holder, name.name)?.type;
      if (type && holder?.optional) return { ...type, optional: true };
    }
    const variable = this.#variableAt(name);
    const rules = (variable && this.#program.dependencies.rulesFor.get(variable)) || undefined;
    const isSure = rules?.some(({ conditions, conclusions }) => !conditions[0] || conclusions[0]?.action === 'add');
    if (variable && type?.kind === 'number' && this.#hasWholeValues(variable)) type = { ...type, whole: true };
    return type && isSure === false ? { ...type, optional: true } : type;
  }

  #hasWholeValues(variable: string): boolean {
    return cached(this.#wholes, variable, () => {
      // It may need itself, for earlier items.
      this.#wholes.set(variable, false);
      const values = this.#valuesOf(variable);
      return this.#wholes.size < MAX_ASPECTS && values.length > 0 && values.every((value) => this.#isWhole(value));
    });
  }

  #isWhole(value: Expression): boolean {
    if (value.kind === 'if') return this.#isWhole(value.yes) && this.#isWhole(value.no);
    if (value.kind === 'number') return !value.value.includes('.');
    if (value.kind === 'call')
      return (
        WHOLE_CALLS.test(value.name) ||
        (/^(min|max|abs)$/.test(value.name) && value.args.every((arg) => this.#isWhole(arg)))
      );
    if (value.kind === 'operation')
      return isArithmetic(value.op) && !/[/^]/.test(value.op) && value.args.every((arg) => this.#isWhole(arg));
    const type = this.#typeOf(value);
    return type?.kind === 'number' && !!type.whole;
  }

  /** That of a calculation which is compared with this number or date. */
  #typeOfFigure(value: Expression, constant: Expression): Type {
    if (constant.kind !== 'number') return { kind: 'date' };
    const isCount = value.kind === 'call' && (value.name === 'count' || value.name === 'length');
    return {
      kind: 'number',
      ...(this.#isWhole(value) && { whole: true }),
      ...(isCount && { min: '0' }),
      ...(constant.percent && { unit: 'percent' }),
    };
  }
}
