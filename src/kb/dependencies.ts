import { cached } from '../util/cache.ts';
import { pushTo } from '../util/collections.ts';
import { groupsInOrder, isCircular, reachable } from '../util/graph.ts';
import { Blocks, type ItemList } from './blocks.ts';
import { expressionsOf, type Logic, partsOf } from './expressions.ts';
import { ItemReads, type Read } from './item-reads.ts';
import type { Expression, Formula, Rule, Variable } from './model.ts';

/** Variables that are settled together: one alone, or several that need each other. */
export interface Stage {
  variables: string[];
  circular: boolean;
}

interface References {
  variables: Set<string>;
  calls: Set<Formula>;
}

/** Which inputs, variables and functions each rule depends on. The checker, the engine and the graph all use it. */
export class Dependencies {
  readonly functions: ReadonlyMap<string, Formula>;
  /** The rules that conclude each variable, in source order. */
  readonly rulesFor = new Map<string, Rule[]>();
  /** The members of each `first match`, in order. */
  readonly firstMatches = new Map<number, Rule[]>();
  readonly blocks: Blocks;
  /** Which concluded fields of items each expression reads. It is undefined for rules without a `for each`. */
  readonly items: ItemReads | undefined;
  readonly #listOf = new Map<string, ItemList>();
  readonly #reads = new Map<Rule, Read[]>();
  readonly #needs = new Map<string, Set<string>>();
  readonly #direct = new Map<Formula, References>();

  constructor(kb: Logic & { variables?: readonly Pick<Variable, 'name' | 'list'>[] }) {
    this.functions = new Map(kb.functions.map((formula) => [formula.name, formula]));
    this.blocks = new Blocks(kb.blocks);
    for (const { name, list } of kb.variables ?? []) {
      const itemList = list === undefined ? undefined : this.blocks.lists.get(list);
      if (itemList) this.#listOf.set(name, itemList);
    }
    this.items = kb.blocks?.length ? new ItemReads(kb, this.blocks, this.#listOf, this.functions) : undefined;
    for (const [name, list] of this.#listOf) this.#needs.set(name, new Set(this.items?.holdersOf(list)));
    for (const formula of kb.functions) this.#direct.set(formula, this.#scan([formula.body]));
    const readEarlier = new Map<number, Set<string>>();
    for (const rule of kb.rules) {
      // A rule applies only if those before it do not, so it needs whatever they test.
      const earlier =
        rule.firstMatch === undefined ? undefined : cached(readEarlier, rule.firstMatch, () => new Set<string>());
      if (rule.firstMatch !== undefined) pushTo(this.firstMatches, rule.firstMatch, rule);
      const tested = earlier || rule.conclusions.length > 1 ? this.#readIn(rule, rule.conditions, earlier) : undefined;
      for (const { variable, value } of rule.conclusions) {
        if (this.rulesFor.get(variable)?.at(-1) !== rule) pushTo(this.rulesFor, variable, rule);
        const needs = cached(this.#needs, variable, () => new Set<string>());
        if (tested) for (const name of tested) needs.add(name);
        else this.#readIn(rule, rule.conditions, needs);
        this.#readIn(rule, [value], needs);
      }
    }
  }

  /** Like `readBy`, but it knows which items this rule passes to a function, and it counts the rule's lists. */
  #readIn(rule: Rule, expressions: readonly Expression[], variables = new Set<string>()): Set<string> {
    if (!this.items) return this.readBy(expressions, variables);
    for (const { name } of this.items.readsIn(expressions, this.blocks.of(rule))) variables.add(name);
    return variables;
  }

  /** The inputs and variables that a rule reads, with the lists that its blocks go through. A name may come up twice. */
  readsOf(rule: Rule): readonly Read[] {
    return cached(this.#reads, rule, () => {
      const expressions = expressionsOf(rule);
      return (
        this.items?.readsIn(expressions, this.blocks.of(rule)) ??
        Array.from(this.readBy(expressions), (name) => ({ name }))
      );
    });
  }

  /** The list whose items have this variable. It is undefined for an input, and for a variable of the whole case. */
  listOf(variable: string): ItemList | undefined {
    return this.#listOf.get(variable);
  }

  isConcluded(name: string): boolean {
    return this.rulesFor.has(name) || this.#listOf.has(name);
  }

  #scan(
    expressions: readonly Expression[],
    found: References = { variables: new Set(), calls: new Set() },
  ): References {
    for (let at = 0; at < expressions.length; at++) {
      const part = expressions[at] as Expression;
      const formula = part.kind === 'call' && this.functions.get(part.name);
      if (formula) found.calls.add(formula);
      if (this.items) for (const name of this.items.readAt(part)) found.variables.add(name);
      if (part.kind === 'variable') found.variables.add(part.name);
      else this.#scan(partsOf(part), found);
    }
    return found;
  }

  readonly calls = (formula: Formula): Iterable<Formula> => this.#direct.get(formula)?.calls ?? [];

  readonly needs = (variable: string): Iterable<string> => this.#needs.get(variable) ?? [];

  /** The functions that these expressions call, directly or through others. */
  calledBy(expressions: readonly Expression[]): Formula[] {
    if (this.functions.size === 0) return [];
    const { calls } = this.#scan(expressions);
    return [...new Set([...calls, ...reachable(calls, this.calls)])];
  }

  /** The inputs and variables that these expressions read, directly or through functions, added to `variables`. */
  readBy(expressions: readonly Expression[], variables = new Set<string>()): Set<string> {
    const { calls } = this.#scan(expressions, { variables, calls: new Set() });
    if (calls.size === 0) return variables;
    for (const formula of [...calls, ...reachable(calls, this.calls)]) {
      for (const name of this.#direct.get(formula)?.variables ?? []) variables.add(name);
    }
    return variables;
  }

  /** These variables and all they rest on, each stage after those that it needs. `isWanted` cuts the search short. */
  stages(variables: Iterable<string>, isWanted?: (name: string) => boolean): Stage[] {
    const needs = isWanted ? (name: string) => [...this.needs(name)].filter(isWanted) : this.needs;
    return groupsInOrder(variables, needs).map((group) => ({
      variables: group,
      circular: isCircular(group, this.needs),
    }));
  }
}
