import { groupsInOrder, isCircular, pushTo, reachable } from '../util/graph.ts';
import type { Rule } from './model.ts';

/** The name by which `overrides` refers to a rule: a row goes by its table's. */
export const overrideName = (rule: Rule): string => rule.table ?? rule.id;

/** Which rules and tables override which, followed through any number of steps. */
export class Overrides {
  readonly #down = new Map<string, string[]>();
  readonly #up = new Map<string, string[]>();

  constructor(rules: readonly Rule[]) {
    for (const rule of rules) {
      if (rule.overrides.length === 0 || this.#down.has(overrideName(rule))) continue;
      this.#down.set(overrideName(rule), rule.overrides);
      for (const loser of rule.overrides) pushTo(this.#up, loser, overrideName(rule));
    }
  }

  involves(rule: Rule): boolean {
    return this.#down.has(overrideName(rule)) || this.#up.has(overrideName(rule));
  }

  /** The ranks that any of these rules overrides. */
  overriddenBy(rules: readonly Rule[]): Set<string> {
    return reachable(rules.map(overrideName), (rank) => this.#down.get(rank) ?? []);
  }

  /** The ranks that override any of these rules. */
  overriding(rules: readonly Rule[]): Set<string> {
    return reachable(rules.map(overrideName), (rank) => this.#up.get(rank) ?? []);
  }

  cycles(): string[][] {
    const down = (rank: string) => this.#down.get(rank) ?? [];
    return groupsInOrder(this.#down.keys(), down).filter((group) => isCircular(group, down));
  }
}
