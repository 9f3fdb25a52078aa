import type { Stage } from '../../kb/dependencies.ts';
import { allParts } from '../../kb/expressions.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Expression, Rule } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';
import { labelOf } from '../../kb/text.ts';
import { isCompound } from '../../kb/types.ts';
import { groupsInOrder, reachable } from '../../util/graph.ts';
import { withDependencies } from '../encoding/dependents.ts';
import { fingerprint, termsIn } from '../encoding/symbolic.ts';
import { not, partsOfAll, type Term } from '../solver/terms.ts';
import { pairOf, SIDES, type Side } from './difference.ts';
import { type FlatDifferences, flatDifferences } from './flat-differences.ts';
import { type Definition, definitionOf, rulesBehind } from './meaning.ts';
import { hasChanged, heldKey } from './outcomes.ts';
import { areUnlike, type Versions } from './versions.ts';

/** These questions only make the comparison of the outputs easier, so there are not many. A hard one counts for more. */
const BUDGET = { questions: 300, forHardOne: 100 };
const MAX_GATEWAYS = 100;

/**
 * Proves variables alike in both versions, each after those that it reads. One with the same definition in both needs no
 * solver once all that it reads is alike, however long the lists are and whatever it calculates.
 */
export class AlikeVariables {
  /** Inputs and variables. */
  readonly names = new Set<string>();
  /** By variable, for those that are a flat table in both, but not the same one. */
  readonly tables = new Map<string, FlatDifferences>();
  readonly #versions: Versions;
  /** The inputs that the condition or a `require` reads. */
  readonly #narrowed: Set<string>;
  readonly #truths = pairOf(() => new Map<string, boolean | undefined>());
  /** For each variable with the same definition in both versions, what it reads. */
  readonly #needs = new Map<string, string[]>();
  readonly #hasLists: boolean;
  #budget = BUDGET.questions;

  constructor(versions: Versions) {
    const { programs, requirements, where, unshared } = versions;
    this.#versions = versions;
    this.#narrowed = new Set(where?.inputs);
    for (const side of SIDES)
      for (const { condition } of requirements[side]) programs[side].dependencies.readBy([condition], this.#narrowed);
    const { before, after } = pairOf((side) => versions.inputsOf(side));
    for (const [name, input] of after) {
      const earlier = before.get(name);
      if (earlier && !unshared.includes(name) && fingerprint(earlier) === fingerprint(input)) this.names.add(name);
    }
    this.#hasLists = [...partsOfAll([...after.values()].flatMap(termsIn))].some(({ isShort }) => isShort);
  }

  async prove(): Promise<void> {
    const { programs, context } = this.#versions;
    const stages = programs.after.dependencies.stages(programs.after.outputs);
    const read = new Set(
      stages.flatMap(({ variables }) => variables.flatMap((name) => [...programs.after.dependencies.needs(name)])),
    );
    const inCircles = new Map(
      programs.before.dependencies
        .stages(programs.before.variables.keys())
        .flatMap(({ variables, circular }) => (circular ? variables.map((name) => [name, variables] as const) : [])),
    );
    for (const [at, stage] of stages.entries()) {
      const members = stage.variables.filter((name) => SIDES.every((side) => programs[side].variables.has(name)));
      const needs = new Map<string, string[]>();
      for (const name of members) {
        context.reportProgress(`Comparing ${labelOf(programs.after.variable(name).variable)}`, at, stages.length);
        // A cycle of the whole case is settled in a way of its own, and a conflict anywhere in it makes all of it fail.
        const circles = programs.after.variable(name).list
          ? []
          : [inCircles.get(name), stage.circular && stage.variables].filter((circle) => !!circle);
        const definition = circles.length !== 1 && (await this.#sharedDefinition(name));
        if (definition) needs.set(name, [...definition.needs, ...circles.flat()]);
      }
      for (const [name, each] of needs) this.#needs.set(name, each);
      this.#follow(needs);
      for (const name of members) {
        if (this.names.has(name)) continue;
        if (this.#isSameTable(name) || (read.has(name) && (await this.#ask(name)))) this.names.add(name);
        this.#follow(needs);
      }
      this.#reuse(stage, inCircles);
    }
  }

  /**
   * The changed variables of which one must differ wherever this one does. Undefined if it has changed itself, or if no
   * such variables can be named.
   */
  rootsOf(name: string): string[] | undefined {
    const roots = [...reachable([name], this.#openNeeds)].filter((each) => !this.#needs.has(each));
    return this.#needs.has(name) && roots.every((root) => this.#isSingleValue(root)) ? roots : undefined;
  }

  #openNeeds = (name: string): string[] => this.#needs.get(name)?.filter((need) => !this.names.has(need)) ?? [];

  /** The variables that must each differ wherever this one does, from the changed rules towards it. */
  gatewaysTo(name: string): string[] {
    const roots = this.rootsOf(name) ?? [];
    const isGateway = (gateway: string) => {
      const reached = reachable([name], (each) => (each === gateway ? [] : this.#openNeeds(each)));
      return roots.every((root) => root === gateway || !reached.has(root));
    };
    const between = roots.length > 0 ? groupsInOrder([name], this.#openNeeds).flat() : [];
    return between
      .slice(0, MAX_GATEWAYS)
      .filter((each) => each !== name && this.#isSingleValue(each) && isGateway(each));
  }

  /** Whether a change can first reach the items through this field: by its own rules, or by a value of the whole case. */
  isWayIntoItems(name: string): boolean {
    const { dependencies } = this.#versions.programs.after;
    const isChangedForAll = (need: string) => !this.names.has(need) && !dependencies.listOf(need);
    if (!dependencies.listOf(name) || this.names.has(name) || !this.#isSingleValue(name)) return false;
    return this.#needs.get(name)?.some(isChangedForAll) ?? true;
  }

  /** Two lists or records may be broken in different parts, which only what reads them can tell. */
  #isSingleValue(name: string): boolean {
    return SIDES.every((side) => {
      const type = this.#versions.programs[side].variables.get(name)?.variable.type;
      return !!type && !isCompound(type);
    });
  }

  /** Adds those that need only what is alike, or each other. */
  #follow(needs: ReadonlyMap<string, string[]>): void {
    const kept = new Set(needs.keys());
    for (let size = 0; size !== kept.size; ) {
      size = kept.size;
      for (const name of kept)
        if (!needs.get(name)?.every((need) => this.names.has(need) || kept.has(need))) kept.delete(name);
    }
    for (const name of kept) this.names.add(name);
  }

  /** Whatever reads the variable then has the same formula in both versions. */
  #reuse({ variables: [name = ''], circular }: Stage, inCircles: ReadonlyMap<string, unknown>): void {
    const { encodings, programs } = this.#versions;
    if (!circular && !inCircles.has(name) && this.names.has(name) && programs.after.variables.has(name))
      encodings.after.reuseFrom(name, encodings.before);
  }

  async #sharedDefinition(name: string): Promise<Definition | undefined> {
    const { programs } = this.#versions;
    const shared = (truths = pairOf(() => new Map<Expression, boolean | undefined>())) => {
      const { before, after } = pairOf((side) => definitionOf(programs[side], name, (test) => truths[side].get(test)));
      return before.key === after.key ? { key: after.key, needs: [...before.needs, ...after.needs] } : undefined;
    };
    const whole = shared();
    if (this.#narrowed.size === 0 || whole?.needs.every((need) => this.names.has(need))) return whole;
    const rules = pairOf((side) => rulesBehind(programs[side], name));
    const truths = {
      before: await this.#truthsIn('before', rules.before),
      after: await this.#truthsIn('after', rules.after),
    };
    return SIDES.some((side) => truths[side].size > 0) ? (shared(truths) ?? whole) : whole;
  }

  /** The conditions of dated or changed rules that are settled for all the facts that are compared. */
  async #truthsIn(side: Side, rules: readonly Rule[]): Promise<Map<Expression, boolean | undefined>> {
    const { programs, changed, encodings } = this.#versions;
    const program = programs[side];
    const truths = new Map<Expression, boolean | undefined>();
    for (const rule of rules.filter((each) => each.inForce || changed.has(side, each))) {
      for (const condition of rule.conditions) {
        if (rule.block && allParts([condition]).some(({ kind }) => kind === 'local')) continue;
        const text = printExpression(condition);
        if (!this.#truths[side].has(text) && this.#budget > 0) {
          const inputs = withDependencies(program, [...program.dependencies.readBy([condition])]);
          const test = { ...rule, condition };
          let truth: boolean | undefined;
          if ([...this.#narrowed].some((name) => inputs.has(name))) {
            if (await this.#isImpossible(() => not(encodings[side].meets(test)))) truth = true;
            else if (await this.#isImpossible(() => not(encodings[side].breaks(test)))) truth = false;
          }
          this.#truths[side].set(text, truth);
        }
        const truth = this.#truths[side].get(text);
        if (truth !== undefined) truths.set(condition, truth);
      }
    }
    return truths;
  }

  async #isImpossible(claim: () => Term, confirms = (_: JsonObject) => true): Promise<boolean> {
    const result = await this.#versions.find(claim, { confirms });
    this.#budget -= result.is === 'inconclusive' && result.bounded === undefined ? BUDGET.forHardOne : 1;
    return result.is === 'impossible';
  }

  #differs(name: string, facts: JsonObject): boolean {
    const runs = this.#versions.replay(facts, name);
    return !runs || hasChanged(runs, name);
  }

  #isSameTable(name: string): boolean {
    const { programs, search, plain, unshared } = this.#versions;
    const changeFor = (facts: JsonObject) => {
      const runs = this.#versions.replay(facts, name);
      const outcomes = pairOf((side) => heldKey(runs?.[side].valuesOf(name)[0] ?? 'refused'));
      return !runs || outcomes.before !== outcomes.after ? outcomes : undefined;
    };
    const table =
      unshared.length === 0 && flatDifferences(programs, name, { fields: search.space.fields, plain }, changeFor);
    if (table) this.tables.set(name, table);
    return !!table && table.isComplete && table.examples.length === 0;
  }

  /** Without lists, the question about the output does as well. */
  async #ask(name: string): Promise<boolean> {
    const versions = this.#versions;
    const { programs, encodings, unshared } = versions;
    const lacksFacts = unshared.some((input) =>
      SIDES.some((side) => withDependencies(programs[side], [name]).has(input)),
    );
    const differsInTable = this.tables.get(name)?.examples.some((facts) => versions.admits(facts));
    if (!this.#hasLists || this.#budget <= 0 || differsInTable || lacksFacts || !this.#isSingleValue(name))
      return false;
    return this.#isImpossible(
      () => encodings.before.differsFrom(encodings.after, name, areUnlike),
      (facts) => this.#differs(name, facts),
    );
  }
}
