import { cached } from '../util/cache.ts';
import { pushTo } from '../util/collections.ts';
import { groupsInOrder, isCircular, reachable } from '../util/graph.ts';
import { partsOf } from './expressions.ts';
import type { Expression, Formula, Rule } from './model.ts';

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
  readonly #needs = new Map<string, Set<string>>();
  readonly #direct = new Map<Formula, References>();

  constructor(kb: { rules: readonly Rule[]; functions: readonly Formula[] }) {
    this.functions = new Map(kb.functions.map((formula) => [formula.name, formula]));
    for (const formula of kb.functions) this.#direct.set(formula, this.#scan([formula.body]));
    const readEarlier = new Map<number, Set<string>>();
    for (const rule of kb.rules) {
      // A rule applies only if those before it do not, so it needs whatever they test.
      const earlier =
        rule.firstMatch === undefined ? undefined : cached(readEarlier, rule.firstMatch, () => new Set<string>());
      if (rule.firstMatch !== undefined) pushTo(this.firstMatches, rule.firstMatch, rule);
      const tested = earlier || rule.conclusions.length > 1 ? this.readBy(rule.conditions, earlier) : undefined;
      for (const { variable, value } of rule.conclusions) {
        if (this.rulesFor.get(variable)?.at(-1) !== rule) pushTo(this.rulesFor, variable, rule);
        const needs = cached(this.#needs, variable, () => new Set<string>());
        if (tested) for (const name of tested) needs.add(name);
        else this.readBy(rule.conditions, needs);
        this.readBy([value], needs);
      }
    }
  }

  #scan(
    expressions: readonly Expression[],
    found: References = { variables: new Set(), calls: new Set() },
  ): References {
    for (let at = 0; at < expressions.length; at++) {
      const part = expressions[at] as Expression;
      const formula = part.kind === 'call' && this.functions.get(part.name);
      if (formula) found.calls.add(formula);
      if (part.kind === 'variable') found.variables.add(part.name);
      else this.#scan(partsOf(part), found);
    }
    return found;
  }

  readonly calls = (formula: Formula): Iterable<Formula> => this.#direct.get(formula)?.calls ?? [];

  readonly needs = (variable: string): Iterable<string> => this.#needs.get(variable) ?? [];

  /** The functions that these expressions call, directly or through others. */
  calledBy(expressions: readonly Expression[]): Formula[] {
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
