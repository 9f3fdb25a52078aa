/** Finds the facts that settle a decision: those that its rules read, and those that rule the other rules out. */
import type { LinkedBlock } from '../../kb/blocks.ts';
import { filterAndKeysOf } from '../../kb/expressions.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Expression, Rule } from '../../kb/model.ts';
import { overrideName } from '../../kb/overrides.ts';
import { cached } from '../../util/cache.ts';
import { groupBy } from '../../util/collections.ts';
import { type AskedList, askedLists } from '../evaluation/asked.ts';
import type { Item, ItemGroup } from '../evaluation/items.ts';
import type { Concluding, PreparedConclusion, PreparedRule, PreparedVariable } from '../evaluation/prepared.ts';
import type { SettledValue } from '../evaluation/run.ts';
import { type RuleClaim, rulesOf } from '../evaluation/settle.ts';
import type { Trace } from './trace.ts';
import type { Frame } from './trace-expression.ts';
import { isCall, type Step, visitWorkings, type Working } from './working.ts';

type Owner = Frame['owner'];

export class NeededFacts {
  readonly #trace: Trace;
  readonly #steps = new Set<Step>();
  readonly #groups = new Set<ItemGroup>();
  readonly #ordered = new Map<LinkedBlock, Set<ItemGroup>>();
  /** The inputs and variables that count with all that they could rest on. */
  readonly #whole = new Set<string>();

  constructor(trace: Trace) {
    this.#trace = trace;
  }

  find(asked: readonly SettledValue[], variables: readonly PreparedVariable[]): JsonObject {
    const { run, expressions } = this.#trace;
    const { kb, dependencies } = run.program;
    for (const value of asked) this.#steps.add(expressions.stepOf(value));
    // The order of the missing facts depends on every rule that waits.
    if (asked.some(({ settlement }) => settlement.gap))
      for (const { variable } of variables) this.#whole.add(variable.name);
    this.#needLists(askedLists(variables));
    for (const { title = 'require', place, condition } of kb.requirements ?? []) {
      const owner = { isPartial: false };
      const frame = expressions.frameFor({ owner: title, place }, undefined, owner);
      this.#need([this.#trace.within(owner, () => expressions.trace(condition, frame))], owner);
      if (owner.isPartial) dependencies.readBy([condition], this.#whole);
    }
    for (const step of this.#steps) if (!isCall(step)) this.#follow(step);
    for (const name of this.#whole) {
      for (const next of dependencies.needs(name)) this.#whole.add(next);
      if (!run.program.variables.has(name)) expressions.facts.addWhole([name]);
    }
    return expressions.facts.of(run);
  }

  #need(workings: readonly (Working | undefined)[], owner: Owner): void {
    const orders: NonNullable<Working['order']>[] = [];
    visitWorkings(workings, ({ step, order }) => {
      if (order) orders.push(order);
      if (!step || this.#steps.has(step)) return;
      this.#steps.add(step);
      if (isCall(step)) this.#need([step.body], owner);
    });
    for (const { block, group } of orders) this.#needOrder(block, group, owner);
  }

  #needLists(lists: readonly AskedList[]): void {
    for (const { list, inside } of lists) {
      for (const group of this.#trace.run.groupsOf(list)) this.#needItems(group);
      this.#needLists(inside);
    }
  }

  /** How many items a list has. */
  #needItems(group: ItemGroup): void {
    if (this.#groups.has(group)) return;
    this.#groups.add(group);
    const { run, expressions } = this.#trace;
    const { owner, prepared } = group;
    const holder = run.program.variables.get(prepared.list.holder);
    const path = owner ? expressions.factPathOf(owner) : [];
    if (owner) this.#needItems(owner.group);
    if (holder) this.#steps.add(expressions.stepOf(run.valueFor(holder, owner)));
    else if (path) expressions.facts.open([...path, ...prepared.list.steps]);
  }

  /** The place of an item rests on the `where` and the keys of all the others. */
  #needOrder(block: LinkedBlock, group: ItemGroup, owner: Owner): void {
    const done = cached(this.#ordered, block, () => new Set<ItemGroup>());
    if (done.has(group)) return;
    done.add(group);
    const { run, expressions } = this.#trace;
    const number = run.program.dependencies.blocks.all.indexOf(block) + 1;
    const scope = { owner: `for each ${block.item}`, place: block.place, block: number };
    for (const item of group.items) {
      const frame = expressions.frameFor(scope, item, owner);
      const trace = () => filterAndKeysOf(block).map((part) => expressions.trace(part, frame));
      this.#need(this.#trace.within(owner, trace) ?? [], owner);
    }
  }

  #follow(value: SettledValue): void {
    const { target, item, settlement } = value;
    if (this.#whole.has(target.variable.name)) return;
    const traced = this.#trace.of(value);
    const owner = { isPartial: traced.isPartial || this.#trace.run.program.isCircular(target) };
    if (item) this.#needItems(item.group);
    for (const { tests, keys = [], working } of traced.rules) this.#need([...tests, ...keys, working], owner);
    const claims = groupBy(settlement.claims, (claim) => claim.item ?? item);
    const ruleOut = (parts: readonly Concluding[], at: Item | undefined): void => {
      const own: PreparedConclusion[] = [];
      for (const part of parts) {
        if (!('inside' in part)) own.push(part);
        else
          for (const group of this.#trace.run.groupsOf(part.block.itemList, at)) {
            this.#needItems(group);
            for (const inner of group.items) ruleOut(part.inside, inner);
          }
      }
      this.#trace.within(owner, () => this.#ruleOut(value, own, at, claims.get(at) ?? [], owner));
    };
    const isByRule = settlement.cited.some(({ applies }) => applies === true);
    if (!owner.isPartial)
      ruleOut([...target.concluding, ...(isByRule || !target.fallback ? [] : [target.fallback])], item);
    if (owner.isPartial) this.#whole.add(target.variable.name);
  }

  /** Needs what shows that these rules add nothing to the claims, unless they could not have changed the value anyway. */
  #ruleOut(
    { target, settlement }: SettledValue,
    conclusions: readonly PreparedConclusion[],
    item: Item | undefined,
    claims: readonly RuleClaim[],
    owner: Owner,
  ): void {
    const { run, expressions } = this.#trace;
    const sure = rulesOf(claims.filter(({ applies }) => applies === true));
    const overridden = run.program.overrides.overriddenBy(sure);
    const isByRule = !target.adds && sure.some(({ kind }) => kind !== 'default');
    /** For each `first match`, how many of its rules have been looked at. */
    const reached = new Map<number, number>();
    const holds = (prepared: PreparedRule): boolean => {
      const { rule } = prepared;
      const frame = expressions.frameOf(rule, item, owner);
      const truth = run.holds(prepared);
      if (typeof truth !== 'boolean') owner.isPartial = true;
      else if (!truth) this.#need(expressions.decisive(this.#usedFirst(rule), false, frame), owner);
      else if (!sure.includes(rule))
        this.#need(
          rule.conditions.map((test) => expressions.trace(test, frame)),
          owner,
        );
      return truth === true;
    };
    for (const conclusion of conclusions) {
      const { rule, constant, lookup, index } = conclusion;
      const agrees = isByRule && constant !== undefined && constant === settlement.value && !sure.includes(rule);
      if (agrees || overridden.has(overrideName(rule))) continue;
      const { firstMatch } = rule;
      if (firstMatch !== undefined) {
        const group = run.program.firstMatches.get(firstMatch) ?? [];
        let at = reached.get(firstMatch) ?? 0;
        while ((group[at]?.index ?? Infinity) <= index) at = holds(group[at] as PreparedRule) ? Infinity : at + 1;
        reached.set(firstMatch, at);
      } else if (holds(conclusion) && lookup) {
        const frame = expressions.frameOf(rule, item, owner);
        this.#need(
          lookup.expression.keys.map((key) => expressions.trace(key, frame)),
          owner,
        );
      }
    }
  }

  /** One failing condition is enough, and best one that reads no further fact. */
  #usedFirst({ conditions }: Rule): Expression[] {
    const { run, expressions } = this.#trace;
    const isNew = (test: Expression) =>
      [...run.program.dependencies.readBy([test])].some((name) => !expressions.facts.has(name));
    return conditions.length < 2 ? conditions : conditions.toSorted((a, b) => Number(isNew(a)) - Number(isNew(b)));
  }
}
