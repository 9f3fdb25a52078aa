/**
 * Finds the parts of an expression that decided its value. The values all come from the engine's own evaluator, so a
 * trace cannot disagree with the decision.
 */

import { typeToShow } from '../../kb/amounts.ts';
import { itemVariable, type LinkedBlock } from '../../kb/blocks.ts';
import { formOf } from '../../kb/built-ins.ts';
import { operands, partsOf } from '../../kb/expressions.ts';
import { equal, equalityKey, truthOf } from '../../kb/logic.ts';
import { inCurrencyOf } from '../../kb/marks.ts';
import type { Expression, ExpressionOf, Formula, Rule } from '../../kb/model.ts';
import { isGap, type RuntimeValue } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import type { Item, ItemGroup } from '../evaluation/items.ts';
import type { Run, SettledValue } from '../evaluation/run.ts';
import { failureIn, type Scope, scopeOf } from '../evaluation/scope.ts';
import type { Settlement } from '../evaluation/settle.ts';
import type { LocalTypes, ShownTypes } from '../explain/shown-types.ts';
import { fitTo } from '../facts/fit.ts';
import { MarkedRecord } from '../facts/marked-record.ts';
import { UsedFacts } from './used-facts.ts';
import { type Call, isExtreme, isFixed, type Member, type Path, pathOfItem, type Working } from './working.ts';

/** Where an expression stands, and what its locals are. */
export interface Frame {
  scope: Scope;
  types: LocalTypes;
  /** The facts that parameters and the items of loops stand for. */
  paths: ReadonlyMap<string, Path | undefined>;
  item: Item | undefined;
  /** The value or call that is being traced. */
  owner: { isPartial: boolean };
  /** A refusal gives every test that fails, where one would be enough. */
  wantsAll: boolean;
  isInLoop: boolean;
}

/** A loop for each item of another takes time by the square of their length, so no long one is begun after this many items. */
const MAX_INNER_MEMBERS = 2000;
const SHORT_LIST = 20;

const NO_PATHS: Frame['paths'] = new Map();
const NO_PARTS: never[] = [];

export const itemOf = (value: RuntimeValue): Item | undefined =>
  value instanceof MarkedRecord ? (value.item as Item | undefined) : undefined;

export class ExpressionTracer {
  readonly facts = new UsedFacts();
  /** How many workings have been made. */
  size = 0;
  readonly #run: Run;
  readonly #types: ShownTypes;
  readonly #values = new Map<Settlement, SettledValue>();
  readonly #calls = new Map<string, Call>();
  readonly #identities = new Map<unknown, number>();
  #innerMembers = 0;

  constructor(run: Run, types: ShownTypes) {
    this.#run = run;
    this.#types = types;
  }

  /** The same object for the same value, so that it can be a key. */
  stepOf(value: SettledValue): SettledValue {
    return cached(this.#values, value.settlement, () => value);
  }

  /** Also makes `item` the one that the run is at. */
  frameFor(scope: Scope, item: Item | undefined, owner: Frame['owner'], wantsAll = false): Frame {
    this.#run.enter(item);
    const types = (this.#run.program.dependencies.blocks.of(scope)?.chain ?? []).reduce<LocalTypes>(
      (outer, block) => this.#types.within(block, outer),
      new Map(),
    );
    return { scope, types, paths: NO_PATHS, item, owner, wantsAll, isInLoop: item !== undefined };
  }

  frameOf(rule: Rule, item: Item | undefined, owner: Frame['owner'], wantsAll = false): Frame {
    return this.frameFor(scopeOf(rule), item, owner, wantsAll);
  }

  /** Undefined for an item of a list that rules build. */
  factPathOf(item: Item | undefined): Path | undefined {
    for (let at = item; at; at = at.group.owner)
      if (this.#run.program.variables.has(at.group.prepared.list.holder)) return undefined;
    return item && pathOfItem(item);
  }

  /** The value alone, with no parts. */
  evaluate(expression: Expression, { scope, types }: Frame): Working {
    const { slots, program } = this.#run;
    const { assumptions } = program.evaluator;
    const mark = assumptions.mark(slots);
    const value = program.evaluator.shown(expression, scope)(slots);
    this.size++;
    return { expression, value, types, parts: NO_PARTS, isAssumed: assumptions.cut(slots, mark) !== undefined };
  }

  /** For a value that is used whole. */
  trace(expression: Expression, frame: Frame, working = this.evaluate(expression, frame)): Working {
    this.#follow(working, frame);
    if (working.path) this.facts.addWhole(working.path);
    else if (Array.isArray(working.value) && this.#orderAskedBy(expression, frame)) frame.owner.isPartial = true;
    return working;
  }

  /** For a list or a record that is only looked into. */
  #open(expression: Expression, frame: Frame): Working {
    const working = this.evaluate(expression, frame);
    this.#follow(working, frame);
    if (working.path) this.facts.open(working.path);
    return working;
  }

  /** Those of the tests that came out this way: the first, and one that rests on no assumption if there is one. */
  decisive(tests: readonly Expression[], outcome: boolean, frame: Frame): Working[] {
    const found: Working[] = [];
    for (const test of tests) {
      const working = this.evaluate(test, frame);
      if (truthOf(working.value) === outcome) found.push(working);
      if (!frame.wantsAll && found.at(-1)?.isAssumed === false) break;
    }
    const given = found.filter(({ isAssumed }) => !isAssumed);
    const taken = given.length === 0 ? found.slice(0, 1) : given;
    return taken.map((working) => this.trace(working.expression, frame, working));
  }

  #follow(working: Working, frame: Frame): void {
    const { expression, value } = working;
    const { program } = this.#run;
    if (isGap(value)) frame.owner.isPartial = true;
    switch (expression.kind) {
      case 'variable': {
        const target = program.variables.get(expression.name);
        if (target) working.step = this.stepOf(this.#run.valueFor(target, undefined));
        else working.path = [expression.name];
        return;
      }
      case 'local':
        working.path = frame.paths.get(expression.name) ?? this.factPathOf(itemOf(value));
        return;
      case 'field':
        return void this.#field(working, expression, frame);
      case 'if': {
        const test = this.trace(expression.condition, frame);
        const truth = truthOf(test.value);
        working.parts = isGap(truth) ? [test] : [test, this.trace(truth ? expression.yes : expression.no, frame)];
        return;
      }
      case 'each':
        return void this.#loop(working, expression, '', frame);
      case 'call':
        if (this.#call(working, expression, frame)) return;
        break;
      case 'operation':
        if ((expression.op === 'and' && value === false) || (expression.op === 'or' && value === true)) {
          working.parts = this.decisive(expression.args, value, frame);
          return;
        }
    }
    if (!isFixed(working)) working.parts = partsOf(expression).map((part) => this.trace(part, frame));
    if (expression.kind === 'call' && isExtreme(expression.name)) markLosers(working.parts, value);
  }

  #field(working: Working, { of, name }: ExpressionOf<'field'>, frame: Frame): void {
    const record = this.#open(of, frame);
    const item = itemOf(record.value);
    const target =
      item?.fields.has(name) && this.#run.program.variable(itemVariable(item.group.prepared.list.name, name));
    working.parts = [record];
    if (target) working.step = this.stepOf(this.#run.valueFor(target, item));
    else working.path = record.path && [...record.path, name];
  }

  /** False for a built-in function of single values, whose parts all count. */
  #call(working: Working, call: ExpressionOf<'call'>, frame: Frame): boolean {
    const formula = this.#run.program.dependencies.functions.get(call.name);
    const [source] = operands(call);
    if (formula) this.#ownCall(working, call, formula, frame);
    else if (formOf(call).kind === 'item') {
      const { block } = this.#orderAskedBy(call, frame) as { block: LinkedBlock };
      working.order = { block, group: frame.item?.within(block.itemList)?.group as ItemGroup };
      // The block's keys are not in reach of a loop's locals.
      const outer = { ...frame, scope: { ...frame.scope, locals: new Map() }, paths: NO_PATHS };
      if (call.name === 'position')
        working.parts = (block.order ?? []).map(({ key }) => ({ ...this.trace(key, outer), isMinor: true }));
    } else if (formOf(call).kind !== 'list') return false;
    else if (source.kind === 'each') this.#loop(working, source, call.name, frame);
    else if (call.name === 'count') working.parts = [this.#open(source, frame)];
    else return false;
    return true;
  }

  #orderAskedBy(expression: Expression, { scope }: Frame) {
    return this.#run.program.evaluator.orderAskedBy(expression, scope);
  }

  #ownCall(working: Working, call: ExpressionOf<'call'>, formula: Formula, frame: Frame): void {
    const { slots, program } = this.#run;
    const { name, place, parameters } = formula;
    const args = call.args.map((arg, at) =>
      parameters[at]?.type.kind === 'record' ? this.#open(arg, frame) : this.trace(arg, frame),
    );
    const key = JSON.stringify([name, frame.wantsAll, ...args.map((arg) => this.#keyOf(arg))]);
    const traced = cached(this.#calls, key, (): Call => {
      const locals = new Map(parameters.map((each) => [each.name, program.evaluator.shownSlotOf(each)]));
      const scope = { owner: name, place, locals };
      const [types, paths, owner] = [new Map(), new Map(), { isPartial: false }];
      parameters.forEach((parameter, at) => {
        const { value, path, expression } = args[at] as Working;
        const fit = fitTo(parameter.type, parameter.name, (message) => failureIn(scope, message));
        slots[locals.get(parameter.name) as number] = fit(value);
        types.set(parameter.name, inCurrencyOf(typeToShow(parameter), this.#types.of(expression, frame.types)));
        paths.set(parameter.name, path);
      });
      const body = this.trace(formula.body, { ...frame, scope, types, paths, owner });
      return { formula, args, body, type: this.#types.of(call, frame.types), isPartial: owner.isPartial };
    });
    frame.owner.isPartial ||= traced.isPartial;
    working.parts = args;
    working.step = traced;
  }

  /** Calls are one step if they have the same arguments, unless the step has to show how one of them was calculated. */
  #keyOf({ value, path, step, parts }: Working): unknown {
    const identity = (thing: unknown) => cached(this.#identities, thing, () => this.#identities.size);
    if (path) return path;
    if (parts.length > 0 && !step) return identity(parts);
    if (isGap(value) || value instanceof Map || Array.isArray(value)) return identity(value);
    return typeof value === 'string' ? `"${value}` : equalityKey(value);
  }

  /** `name` is that of the function that sums up the loop, if there is one. */
  #loop(working: Working, each: ExpressionOf<'each'>, name: string, frame: Frame): void {
    const { slots, program } = this.#run;
    const earlier = this.#orderAskedBy(each.list, frame);
    const ahead = earlier?.order.placeOf(slots).ahead;
    if (typeof ahead === 'number' && this.#isTooLong(ahead, frame)) return;
    const list = this.#open(each.list, frame);
    working.parts = [list];
    if (!Array.isArray(list.value) || (!earlier && this.#isTooLong(list.value.length, frame))) return;

    const slot = program.evaluator.shownSlotOf(each);
    const scope = { ...frame.scope, locals: new Map(frame.scope.locals).set(each.item, slot) };
    const types = this.#types.within(each, frame.types);
    // One item settles an `any` that holds, or an `all` that does not.
    const hasWitness = !each.order && working.value === (name === 'any' ? true : name === 'all' ? false : undefined);
    const members: Member[] = [];
    for (const [at, element] of list.value.entries()) {
      slots[slot] = element;
      const item = itemOf(element);
      const path = list.path ? [...list.path, at] : this.factPathOf(item);
      const inner = { ...frame, scope, types, paths: new Map(frame.paths).set(each.item, path), isInLoop: true };
      const truthOfPart = (part: Expression) => truthOf(this.evaluate(part, inner).value);
      if (hasWitness && ((each.where && truthOfPart(each.where) !== true) || truthOfPart(each.value) !== working.value))
        continue;
      const filter = each.where && this.trace(each.where, inner);
      const member: Member = {
        element,
        place: path ?? (item && pathOfItem(item)),
        filter,
        isKept: !filter || truthOf(filter.value) !== false,
      };
      if (member.isKept && name !== 'count') member.working = this.trace(each.value, inner);
      if (member.isKept)
        for (const { key } of each.order ?? []) working.parts.push({ ...this.trace(key, inner), isMinor: true });
      members.push(member);
      if (hasWitness || (member.isKept && name === 'first' && !each.order)) break;
    }
    working.members = members;
    const values = members.flatMap((member) => member.working ?? []);
    if (isExtreme(name) || name === 'first') markLosers(values, working.value);
    // The items before this one have their own accounts.
    if (name === 'sum' ? earlier : (name === 'any' || name === 'all') && !hasWitness)
      for (const value of values) value.isMinor = true;
    for (const { filter } of members) if (filter) filter.isMinor = !hasWitness;
    working.parts = working.parts.concat(
      values,
      members.flatMap(({ filter }) => filter ?? []),
    );
  }

  #isTooLong(length: number, { isInLoop, owner }: Frame): boolean {
    if (!isInLoop || length <= SHORT_LIST) return false;
    const isTooLong = this.#innerMembers > MAX_INNER_MEMBERS;
    if (isTooLong) owner.isPartial = true;
    else this.#innerMembers += length;
    return isTooLong;
  }
}

/** A constant that wins is a limit, and then what went past it is the thing to explain. */
function markLosers(rivals: Working[], value: RuntimeValue): void {
  const winner = rivals.find((rival) => equal(rival.value, value) === true);
  if (winner && !isFixed(winner)) for (const rival of rivals) rival.isMinor = rival !== winner;
}
