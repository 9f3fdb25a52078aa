import type { ItemList } from '../../kb/blocks.ts';
import { Dependencies } from '../../kb/dependencies.ts';
import { expressionsOf } from '../../kb/expressions.ts';
import { type ItemCycle, itemCycleOf } from '../../kb/item-cycles.ts';
import type { Citation, CompiledKb, Conclusion, Rule, Sheet, Table } from '../../kb/model.ts';
import { Overrides } from '../../kb/overrides.ts';
import { ownNameOf } from '../../kb/text.ts';
import { constantOf, gapIn, type RuntimeValue } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { pushTo } from '../../util/collections.ts';
import { hasAssumptions } from '../facts/assumed.ts';
import { FactReader } from '../facts/facts.ts';
import { fitTo } from '../facts/fit.ts';
import { VariableCycle } from './cycle.ts';
import { Evaluator, type Watcher } from './evaluator.ts';
import type { PreparedList } from './items.ts';
import type { Concluding, ItemByItem, PreparedConclusion, PreparedRule, PreparedVariable } from './prepared.ts';
import { Requirements, type RequirementsChecked } from './requirements.ts';
import { ResultText } from './result-text.ts';
import { always, failureIn, isNone, type Slots, scopeOf } from './scope.ts';
import { SheetLookup } from './sheet-lookup.ts';
import { COST_TO_STORE } from './step-counter.ts';

export type PlanStep = PreparedVariable | VariableCycle | ItemByItem;

/** A knowledge base laid out for deciding. It holds no facts, so any number of decisions can share it. */
export class Program {
  readonly kb: CompiledKb;
  readonly dependencies: Dependencies;
  readonly overrides: Overrides;
  readonly facts: FactReader;
  readonly evaluator: Evaluator;
  readonly slotOf: ReadonlyMap<string, number>;
  readonly outputs: string[];
  readonly variables = new Map<string, PreparedVariable>();
  readonly rules = new Map<Rule, PreparedRule>();
  readonly firstMatches = new Map<number, PreparedRule[]>();
  readonly resultText = new ResultText();
  /** The lists among the inputs that blocks go through. */
  readonly inputLists: { slot: number; list: PreparedList }[] = [];
  readonly #requirements: Requirements;
  readonly #circular = new Set<PreparedVariable>();
  readonly #plans = new Map<string | undefined, PlanStep[]>();

  /** With `tracesBranches`, each decision notes which branches of functions it takes. */
  constructor(kb: CompiledKb, tracesBranches = false, watcher?: Watcher) {
    this.kb = kb;
    this.dependencies = new Dependencies(kb);
    this.overrides = new Overrides(kb.rules);
    this.slotOf = new Map([...kb.inputs, ...kb.variables].map(({ name }, slot) => [name, slot]));
    const tracks = { assumptions: hasAssumptions(kb.inputs), branches: tracesBranches };
    this.evaluator = new Evaluator(this.slotOf, this.dependencies, tracks, watcher);
    this.#requirements = new Requirements(kb.requirements ?? [], this.evaluator, ({ condition }) => [
      ...this.dependencies.readBy([condition]),
    ]);
    this.facts = new FactReader(kb, (slots, assumed) => {
      this.evaluator.assumptions.begin(slots, assumed, this.slotOf);
      return kb.requirements ? this.checkRequirements(slots).open.length === 0 : true;
    });
    this.outputs = kb.variables.filter(({ output }) => output).map(({ name }) => name);
    kb.variables.forEach((variable, index) => {
      const { name, type } = variable;
      const [first] = this.dependencies.rulesFor.get(name) ?? [];
      const scope = first ? scopeOf(first) : { owner: name, place: { line: 1, column: 1 } };
      this.variables.set(name, {
        variable,
        slot: kb.inputs.length + index,
        list: this.dependencies.listOf(name),
        field: ownNameOf(variable),
        holds: [],
        adds: false,
        hasOverrides: false,
        conclusions: [],
        concluding: [],
        fit: fitTo(type, name, (message) => failureIn(scope, message)),
      });
    });
    this.#prepareLists();
    kb.rules.forEach((rule, index) => {
      // Prepared when first needed, since the index of a long table rules out most rows without evaluating them.
      let conditions: PreparedRule['holds'] | undefined;
      const holds: PreparedRule['holds'] = (slots) => {
        conditions ??= this.#conditionsOf(rule);
        return conditions(slots);
      };
      const prepared: PreparedRule = { rule, index, holds };
      this.rules.set(rule, prepared);
      if (rule.firstMatch !== undefined) pushTo(this.firstMatches, rule.firstMatch, prepared);
      for (const conclusion of rule.conclusions) this.#addConclusion(prepared, conclusion);
    });
  }

  #conditionsOf(rule: Rule): PreparedRule['holds'] {
    const scope = scopeOf(rule);
    const tests = rule.conditions.map((condition) => this.evaluator.prepare(condition, scope));
    return this.evaluator.assumptions.combined('and', rule.conditions, tests);
  }

  /** Ties each list to what holds it: an input, a variable, or a given field of the items of another list. */
  #prepareLists(): void {
    const lists = new Map<ItemList | undefined, PreparedList>();
    for (const list of this.dependencies.blocks.lists.values()) {
      const prepared: PreparedList = { list, fields: new Set(), givenInside: [] };
      lists.set(list, prepared);
      const holders = this.variables.get(list.holder)?.holds ?? lists.get(list.parent)?.givenInside;
      if (holders) holders.push(prepared);
      else this.inputLists.push({ slot: this.slotOf.get(list.holder) as number, list: prepared });
    }
    if (lists.size > 0) for (const { list, field } of this.variables.values()) lists.get(list)?.fields.add(field);
  }

  /** Throws a `FactError` if the facts break a `require`. */
  checkRequirements(slots: Slots): RequirementsChecked {
    // A copy, so that the steps and the branches of the check are not counted as those of the decision.
    const own = slots.slice();
    this.evaluator.steps.begin(own);
    this.evaluator.branches?.set(own, undefined);
    return this.#requirements.check(own);
  }

  variable(name: string): PreparedVariable {
    return this.variables.get(name) as PreparedVariable;
  }

  tableOf({ table }: Rule): Table | undefined {
    return table === undefined ? undefined : this.kb.tables.find(({ name }) => name === table);
  }

  /** The quotes of a rule, of its table and blocks, and of the functions that it calls. */
  sourcesOf(rule: Rule): Citation[] {
    const table = this.tableOf(rule) ?? [];
    const formulas = this.dependencies.calledBy(expressionsOf(rule));
    const blocks = this.dependencies.blocks.of(rule)?.chain ?? [];
    return [rule, table, blocks, formulas].flat().flatMap(({ sources }) => sources.map((source) => ({ ...source })));
  }

  #addConclusion(prepared: PreparedRule, conclusion: Conclusion): void {
    const { rule } = prepared;
    const target = this.variable(conclusion.variable);
    const { name, type } = target.variable;
    const fail = (message: string) => failureIn(scopeOf(rule), message);
    const adds = conclusion.action === 'add';
    // A number's range holds for the total, not for each amount.
    const fit = adds && type.kind !== 'list' ? (value: RuntimeValue) => value : fitTo(type, name, fail);
    const nothing = () => fail(`${isNone(conclusion.value)}, so it cannot be added to \`${name}\``);
    const finish = (value: RuntimeValue) => (adds && value === null ? nothing() : fit(value));
    const { value } = conclusion;
    const evaluate =
      value.kind === 'lookup' ? always(null) : this.evaluator.metered(value, scopeOf(rule), COST_TO_STORE);
    const constant = constantOf(value) === undefined ? undefined : finish(evaluate([]));
    const ready: PreparedConclusion = {
      rule,
      index: prepared.index,
      holds: prepared.holds,
      constant: constant === undefined || gapIn(constant) ? undefined : constant,
      value: constant === undefined ? (slots) => finish(evaluate(slots)) : always(constant),
    };
    if (value.kind === 'lookup')
      ready.lookup = new SheetLookup(rule, value, this.tableOf(rule)?.sheet as Sheet, this.evaluator, finish);
    if (rule.kind === 'default') target.fallback = ready;
    else {
      target.conclusions.push(ready);
      this.#concludingIn(target, rule).push(ready);
    }
    target.adds ||= adds;
    target.hasOverrides ||= rule.overrides.length > 0;
  }

  /** Where a rule's conclusion goes among those of its variable. Neighbouring rules of one block go through it together. */
  #concludingIn({ concluding, list }: PreparedVariable, rule: Rule): Concluding[] {
    const inner = this.dependencies.blocks.of(rule)?.chain.slice(list ? list.depth + 1 : 0) ?? [];
    return inner.reduce((parts, block) => {
      const last = parts.at(-1);
      if (last && 'inside' in last && last.block === block) return last.inside;
      const inside: Concluding[] = [];
      parts.push({ block, inside });
      return inside;
    }, concluding);
  }

  /** Whether its rules read each other's conclusions in a ring. */
  isCircular(target: PreparedVariable): boolean {
    return this.#circular.has(target);
  }

  /** What to settle, in order, working back from one variable or else from every output. */
  plan(goal: string | undefined): PlanStep[] {
    return cached(this.#plans, goal, () =>
      this.dependencies
        .stages(goal === undefined ? this.outputs : [goal])
        .flatMap(({ variables, circular }): PlanStep[] => {
          const members = variables.flatMap((name) => this.variables.get(name) ?? []);
          if (!circular) return members;
          if (!members.some(({ list }) => list)) {
            for (const member of members) this.#circular.add(member);
            return [new VariableCycle(members, this.evaluator)];
          }
          const { block, inOrder } = itemCycleOf(variables, this.dependencies) as ItemCycle;
          return [{ block, members: inOrder.map((name) => this.variable(name)) }];
        }),
    );
  }
}
