import { type ItemList, isWithin, withoutPositions } from '../../kb/blocks.ts';
import { both, type Truth } from '../../kb/logic.ts';
import type { Rule } from '../../kb/model.ts';
import { overrideName } from '../../kb/overrides.ts';
import { Failure, type RuntimeValue, Unknown } from '../../kb/values.ts';
import { groupBy } from '../../util/collections.ts';
import { ticked } from '../../util/wording.ts';
import type { Trail } from '../facts/marked-record.ts';
import { VariableCycle } from './cycle.ts';
import type { CheckedGoal } from './goal.ts';
import { type Item, type ItemGroup, openList } from './items.ts';
import { missingOrder } from './missing-order.ts';
import { MissingRows } from './missing-rows.ts';
import type { Concluding, ItemByItem, PreparedConclusion, PreparedRule, PreparedVariable } from './prepared.ts';
import type { PlanStep, Program } from './program.ts';
import { RuleTests } from './rule-tests.ts';
import type { Slots } from './scope.ts';
import { type RuleClaim, rulesOf, type Settlement, settle, settledAs, settledAsNone } from './settle.ts';
import type { SheetLookup } from './sheet-lookup.ts';

/** A variable of the whole case, or a field of one item, with its outcome. */
export interface SettledValue {
  /** Such as `fee` or `lines[2].paid`. While a list is unknown, it is the path of that list. */
  path: string;
  target: PreparedVariable;
  item: Item | undefined;
  settlement: Settlement;
}

/** What the rules say about one value so far, and the assumptions behind what each of them says. */
interface Gathered {
  claims: RuleClaim[];
  trails: { rule: Rule; item: Item | undefined; trail: Trail }[];
}

/** A field of one item stays in memory with its reasons, so it costs far more than an operation. */
const STEPS_FOR_A_FIELD = 10;
const STEPS_FOR_A_RULE = 0.5;
/** For each record of a list that rules build, and each value in it, since it is copied to become an item. */
const STEPS_FOR_A_COPY = 8;

/** One pass of a program over one set of facts. */
export class Run {
  readonly program: Program;
  readonly slots: Slots;
  /** The variables of the whole case. `valuesOf` and `allValues` also reach the fields of items. */
  readonly settlements = new Map<string, Settlement>();
  /** Each time that a sheet was surely in force and gave nothing. */
  readonly emptyLookups: { lookup: SheetLookup; keys: readonly RuntimeValue[]; item: Item | undefined }[] = [];
  readonly #disabled: Rule | undefined;
  readonly #hypothesisAbout: string | undefined;
  readonly #tests: RuleTests;
  readonly #groups = new Map<ItemList, ItemGroup>();
  readonly #isTracking: boolean;
  /** What the goal or the outputs rest on. It leaves out what `alsoSettle` adds. */
  readonly #planned = new Set<PreparedVariable>();
  #missingRows: MissingRows | undefined;
  #later: Set<PreparedVariable> | undefined;
  #order: ReturnType<typeof missingOrder> | undefined;

  /** `disabled` is a rule to leave out, to see what depends on it. */
  constructor(program: Program, inputs: Slots, asked: string | CheckedGoal | undefined, disabled?: Rule) {
    const { variable: goal, value: wanted } = typeof asked === 'object' ? asked : { variable: asked, value: undefined };
    this.#hypothesisAbout = wanted === undefined ? undefined : goal;
    const { steps, assumptions, repeats } = program.evaluator;
    this.program = program;
    this.#disabled = disabled;
    this.slots = inputs;
    this.#tests = new RuleTests(program, inputs, disabled);
    steps.begin(inputs);
    repeats?.begin(inputs);
    const assumed = assumptions.assumedIn(inputs);
    assumptions.begin(inputs, assumed, program.slotOf);
    this.#isTracking = assumed.length > 0;
    for (const { slot, list } of program.inputLists)
      inputs[slot] = openList(
        list,
        inputs[slot] as RuntimeValue,
        1,
        undefined,
        this.#groups,
        assumptions.trailOf(inputs, slot),
      );
    for (const step of program.plan(goal)) this.#take(step);
  }

  /** Settles more variables, for words that show them. Nothing that this run reports of its outcomes changes. */
  alsoSettle(names: Iterable<string>): void {
    const isNew = (target: PreparedVariable) => !this.#planned.has(target) && !this.#later?.has(target);
    for (const name of names) {
      const target = this.program.variables.get(name);
      if (!target || !isNew(target)) continue;
      this.#later ??= new Set();
      for (const step of this.program.plan(name)) if (membersOf(step).every(isNew)) this.#take(step);
    }
  }

  #take(step: PlanStep): void {
    if (step instanceof VariableCycle) {
      const { assumptions } = this.program.evaluator;
      const mark = assumptions.mark(this.slots);
      const settled = step.settle(this.slots, (member, claims) => this.#settle(member, claims), this.#disabled);
      const trail = assumptions.cut(this.slots, mark);
      for (const [at, member] of step.members.entries())
        this.#record(member, undefined, settled[at] as Settlement, trail);
    } else if ('members' in step) this.#takeItemByItem(step);
    else if (step.list) for (const item of this.itemsOf(step.list)) this.#conclude(step, item);
    else this.#conclude(step, undefined);
    for (const member of membersOf(step)) (this.#later ?? this.#planned).add(member);
  }

  #takeItemByItem({ block, members }: ItemByItem): void {
    for (const group of this.groupsOf(block.itemList)) {
      this.enter(group.owner);
      const { items, ahead } = this.program.evaluator.orderOf(block).sequenceOf(group, this.slots);
      for (const item of [...items, ...group.items.filter(({ index }) => ahead[index] === undefined)])
        for (const member of members)
          for (const inner of this.itemsOf(member.list as ItemList, item)) this.#conclude(member, inner);
    }
  }

  /** Each occurrence of a list: in the whole case, or else inside one item. */
  groupsOf(list: ItemList, within?: Item): ItemGroup[] {
    const owners = list.parent ? this.itemsOf(list.parent, within) : [undefined];
    return owners.map((owner) => (owner ? owner.groups : this.#groups)?.get(list) as ItemGroup);
  }

  /** The items of a list, in the given order: all of them, or those that `within` is or holds. */
  itemsOf(list: ItemList, within?: Item): Item[] {
    if (within?.group.prepared.list === list) return [within];
    const groups = this.groupsOf(list, within);
    return groups.length === 1 ? (groups[0] as ItemGroup).items : groups.flatMap(({ items }) => items);
  }

  /** Makes this the item that rules are tested on and expressions read, along with the items that hold it. */
  enter(item: Item | undefined): void {
    this.#tests.forget();
    this.program.evaluator.enter(this.slots, item);
  }

  #conclude(target: PreparedVariable, item: Item | undefined): void {
    const { steps, assumptions } = this.program.evaluator;
    const { slots } = this;
    // A test that is remembered would not note its assumptions again.
    if (item || this.#isTracking) this.enter(item);
    if (item) steps.spend(slots, STEPS_FOR_A_FIELD + target.concluding.length * STEPS_FOR_A_RULE, target.variable.name);
    const mark = assumptions.mark(slots);
    assumptions.note(slots, item?.group.trail);
    if (item?.group.gap) {
      const settlement = this.#isNeedless(target, item) ? settledAsNone() : settledAs(item.group.gap);
      this.#record(target, item, settlement, assumptions.cut(slots, mark));
      return;
    }
    const gathered: Gathered = { claims: [], trails: [] };
    this.#gather(target, target.concluding, item, gathered);
    const settlement = this.#settle(target, gathered.claims);
    if (this.#isTracking) this.#noteAssumptions(target, gathered);
    this.#record(target, item, settlement, assumptions.cut(slots, mark));
  }

  /** Whether a list inside an item need not be asked for, as a `where` would leave this field none for all its items. */
  #isNeedless({ adds, conclusions, fallback }: PreparedVariable, standIn: Item): boolean {
    const { evaluator, dependencies } = this.program;
    if (adds || (conclusions.length === 0 && !fallback)) return false;
    if (!(standIn.group.gap instanceof Unknown) || !standIn.isInKnownItem) return false;
    const blocks = new Set([...conclusions, fallback ?? []].flat().map(({ rule }) => dependencies.blocks.of(rule)));
    return [...blocks].every((own) => own?.chain.some((block) => evaluator.orderOf(block).leavesOut(this.slots)));
  }

  /** Adds the claims that these rules make for one item, or for the whole case. */
  #gather(
    target: PreparedVariable,
    concluding: readonly Concluding[],
    item: Item | undefined,
    gathered: Gathered,
  ): void {
    const { steps, assumptions } = this.program.evaluator;
    const { slots } = this;
    for (const part of concluding) {
      if ('inside' in part) {
        const [group] = this.groupsOf(part.block.itemList, item) as [ItemGroup];
        assumptions.note(slots, group.trail);
        steps.spend(
          slots,
          group.items.length * (STEPS_FOR_A_FIELD / 2 + part.inside.length * STEPS_FOR_A_RULE),
          target.variable.name,
        );
        for (const inner of group.items) {
          this.enter(inner);
          this.#gather(target, part.inside, inner, gathered);
        }
        this.enter(item);
      } else if (this.#isTracking) {
        const mark = assumptions.mark(slots);
        this.#claim(target, part, item, gathered.claims);
        const trail = assumptions.cut(slots, mark);
        if (trail) gathered.trails.push({ rule: part.rule, item, trail });
      } else this.#claim(target, part, item, gathered.claims);
    }
  }

  #claim(target: PreparedVariable, conclusion: PreparedConclusion, item: Item | undefined, claims: RuleClaim[]): void {
    const own = this.#tests.applies(conclusion);
    if (own === false) return;
    // While a list is unknown, nobody knows for how many items the rule applies, if any.
    const applies = item?.group.gap ? (both(item.group.gap, own) as Exclude<Truth, false>) : own;
    if (conclusion.lookup) return void this.#claimByRows(conclusion.rule, conclusion.lookup, applies, item, claims);
    const isCatchAll =
      applies !== true && !target.adds && this.holds(conclusion) === true && this.#onlyYieldsTo(conclusion, claims);
    claims.push({ rule: conclusion.rule, applies, value: conclusion.value(this.slots), isCatchAll, item });
  }

  #claimByRows(
    rule: Rule,
    lookup: SheetLookup,
    holds: Exclude<Truth, false>,
    item: Item | undefined,
    claims: RuleClaim[],
  ): void {
    const keys = lookup.keysReliedOn(this.slots, holds);
    const rows = lookup.claimsFor(keys, holds, lookup.variable === this.#hypothesisAbout);
    this.program.evaluator.steps.spend(this.slots, rows.length * STEPS_FOR_A_RULE, rule.id);
    for (const claim of rows) claims.push({ ...claim, rule, item });
    if (rows.length > 0) return;
    if (holds === true && !this.#later) this.emptyLookups.push({ lookup, keys, item });
    this.#missingRows ??= new MissingRows(this.program.dependencies);
    this.#missingRows.noteNoValue(lookup, keys);
  }

  /** The value relies on what its rules read, but for the rules that are surely overridden. */
  #noteAssumptions({ hasOverrides }: PreparedVariable, { claims, trails }: Gathered): void {
    const { evaluator, overrides } = this.program;
    const sure = hasOverrides
      ? groupBy(
          claims.filter(({ applies }) => applies === true),
          ({ item }) => item,
        )
      : undefined;
    for (const { rule, item, trail } of trails) {
      // What a rule in a `first match` reads also decides about the rules after it.
      const standsAlone = rule.firstMatch === undefined || rule.kind === 'row';
      const winners = standsAlone ? sure?.get(item) : undefined;
      if (!winners || !overrides.overriddenBy(rulesOf(winners)).has(overrideName(rule)))
        evaluator.assumptions.note(this.slots, trail);
    }
    if (claims.length > 1) for (const { value } of claims) evaluator.assumptions.noteAllIn(this.slots, value);
  }

  #settle(target: PreparedVariable, claims: RuleClaim[]): Settlement {
    const { fallback } = target;
    const byDefault = (): RuleClaim | undefined => {
      const applies = fallback && this.holds(fallback);
      return fallback && applies ? { rule: fallback.rule, applies, value: fallback.value(this.slots) } : undefined;
    };
    return settle(target, claims, byDefault, this.program.overrides);
  }

  #record(target: PreparedVariable, item: Item | undefined, settlement: Settlement, trail: Trail | undefined): void {
    const { steps, assumptions } = this.program.evaluator;
    const { name } = target.variable;
    this.#missingRows?.follow(target, item, settlement);
    if (settlement.gap) steps.spendOnGap(this.slots, settlement.gap, name);
    if (trail) settlement.trail = trail;
    for (const list of target.holds) {
      steps.spendOnSize(this.slots, settlement.value, STEPS_FOR_A_COPY, name);
      if (item) item.groups ??= new Map();
      settlement.value = openList(list, settlement.value, 1, item, item?.groups ?? this.#groups, trail);
    }
    if (item) return void item.fields.set(target.field, settlement);
    if (!this.#later) this.settlements.set(name, settlement);
    this.slots[target.slot] = settlement.value;
    assumptions.keep(this.slots, target.slot, trail);
  }

  /** Whether a rule's own conditions hold. For a rule in a block, `enter` an item first. */
  holds(prepared: PreparedRule): Truth {
    return this.#tests.holds(prepared);
  }

  /** Whether they hold and no earlier rule of its `first match` takes its place. */
  applies(prepared: PreparedRule): Truth {
    return this.#tests.applies(prepared);
  }

  #onlyYieldsTo({ rule, index }: PreparedRule, claims: readonly RuleClaim[]): boolean {
    const claiming = new Set(claims.map((claim) => claim.rule));
    const group = this.program.firstMatches.get(rule.firstMatch ?? 0) ?? [];
    return group.every((other) => other.index >= index || claiming.has(other.rule) || this.holds(other) === false);
  }

  /** Whether the goal or the outputs needed this variable. */
  hasSettled(variable: string): boolean {
    return this.#planned.has(this.program.variable(variable));
  }

  /** By the name of a variable of the whole case, or by a path such as `lines[2].paid`. */
  settlementOf(path: string): Settlement {
    return this.settlements.get(path) ?? (this.valueAt(path)?.settlement as Settlement);
  }

  /** Undefined for a variable that this run did not need. A position past the end of its list gives a failure. */
  valueAt(path: string): SettledValue | undefined {
    const target = this.program.variables.get(path) ?? this.program.variables.get(withoutPositions(path));
    if (!target || !this.#planned.has(target)) return undefined;
    const positions = Array.from(path.matchAll(/\[(\d+)\]/g), ([, position]) => Number(position));
    let item: Item | undefined;
    for (const list of listsDownTo(target.list)) {
      const [group] = this.groupsOf(list, item) as [ItemGroup];
      item = group.items[group.gap ? 0 : (positions[list.depth] ?? 0) - 1];
      if (item) continue;
      const message = `${ticked(group.path)} has no item ${positions[list.depth] ?? 'without a position'}`;
      return { path, target, item, settlement: settledAs(new Failure({ message })) };
    }
    return { ...this.valueFor(target, item), path };
  }

  /** The value of a variable for this item, or for the item around it that has the variable. */
  valueFor(target: PreparedVariable, inner: Item | undefined): SettledValue {
    const item = inner?.within(target.list);
    if (!item)
      return {
        path: target.variable.name,
        target,
        item,
        settlement: this.settlements.get(target.variable.name) as Settlement,
      };
    const path = item.group.gap ? item.path : `${item.path}.${target.field}`;
    return { path, target, item, settlement: item.fields.get(target.field) as Settlement };
  }

  /** The one value of a variable of the whole case, or a field for each item. Empty if this run did not need it. */
  valuesOf(variable: string, within?: Item): SettledValue[] {
    const target = this.program.variables.get(variable);
    if (!target || !this.#planned.has(target)) return [];
    const holder = within && isWithin(target.list, within.group.prepared.list) ? within : undefined;
    return (target.list ? this.itemsOf(target.list, holder) : [undefined]).map((item) => this.valueFor(target, item));
  }

  /** Everything that was settled, each variable after those that it needs. */
  allValues(): SettledValue[] {
    return [...this.#planned].flatMap(({ variable }) => this.valuesOf(variable.name));
  }

  /** Puts first the facts that most open rules wait for, and keeps the declared order among equals. */
  mostInformativeFirst(missing: Iterable<string>): string[] {
    const facts = [...missing];
    if (facts.length < 2) return facts;
    this.#order ??= missingOrder(
      this.allValues().map(({ settlement }) => settlement),
      this.program.slotOf,
    );
    return this.#order(facts);
  }
}

const membersOf = (step: PlanStep): PreparedVariable[] => ('members' in step ? step.members : [step]);

/** The lists that hold this one, from the outermost, and then itself. */
const listsDownTo = (list: ItemList | undefined): ItemList[] => (list ? [...listsDownTo(list.parent), list] : []);
