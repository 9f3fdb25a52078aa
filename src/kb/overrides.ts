import { pushTo } from '../util/collections.ts';
import { groupsInOrder, isCircular, reachable } from '../util/graph.ts';
import type { Rule } from './model.ts';

/** The name by which `overrides` refers to a rule: a row goes by its table's. */
export const overrideName = (rule: Rule): string => rule.table ?? rule.id;

/** Which rules and tables override which, followed through any number of steps. */
export class Overrides {
  readonly #losersOf = new Map<string, string[]>();
  readonly #winnersOver = new Map<string, string[]>();

  constructor(rules: readonly Rule[]) {
    for (const rule of rules) {
      if (rule.overrides.length === 0 || this.#losersOf.has(overrideName(rule))) continue;
      this.#losersOf.set(overrideName(rule), rule.overrides);
      for (const loser of rule.overrides) pushTo(this.#winnersOver, loser, overrideName(rule));
    }
  }

  involves(rule: Rule): boolean {
    return this.#losersOf.has(overrideName(rule)) || this.#winnersOver.has(overrideName(rule));
  }

  /** The names of the rules and tables that any of these rules overrides. */
  overriddenBy(rules: readonly Rule[]): Set<string> {
    return reachable(rules.map(overrideName), (name) => this.#losersOf.get(name) ?? []);
  }

  /** The names of the rules and tables that override any of these rules. */
  overriding(rules: readonly Rule[]): Set<string> {
    return reachable(rules.map(overrideName), (name) => this.#winnersOver.get(name) ?? []);
  }

  cycles(): string[][] {
    const losersOf = (name: string) => this.#losersOf.get(name) ?? [];
    return groupsInOrder(this.#losersOf.keys(), losersOf).filter((group) => isCircular(group, losersOf));
  }
}
