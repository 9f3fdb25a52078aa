import type { Program } from '../../engine/evaluation/program.ts';
import { ruleLabel } from '../../engine/explain/phrases.ts';
import { expressionsOf } from '../../kb/expressions.ts';
import type { Rule } from '../../kb/model.ts';
import { withoutWording } from '../encoding/outer-reads.ts';
import { type Pair, pairOf, type ResponsibleRule, type Side } from './difference.ts';

/** What a rule says, with the functions that it calls, whatever it is named and wherever it stands. */
function contentOf({ dependencies }: Program, rule: Rule): string {
  const { kind, firstMatch, conditions, conclusions, overrides } = rule;
  const parts = [kind === 'default', firstMatch !== undefined, conditions, conclusions, overrides];
  return withoutWording(parts, dependencies.calledBy(expressionsOf(rule)));
}

/** The rules of each version that have no equal in the other. */
export class ChangedRules {
  readonly #changed: Pair<Set<Rule>>;
  readonly #byId: Pair<Map<string, Rule>>;

  constructor(programs: Pair<Program>) {
    const contents = pairOf(
      (side) => new Map(programs[side].kb.rules.map((rule) => [rule, contentOf(programs[side], rule)])),
    );
    this.#changed = pairOf((side) => {
      const others = new Set(contents[side === 'before' ? 'after' : 'before'].values());
      return new Set([...contents[side]].flatMap(([rule, content]) => (others.has(content) ? [] : rule)));
    });
    this.#byId = pairOf((side) => new Map([...this.#changed[side]].map((rule) => [rule.id, rule])));
  }

  has(side: Side, rule: Rule): boolean {
    return this.#changed[side].has(rule);
  }

  /** A rule counts as changed, rather than removed and added, while it keeps its id. */
  describe(side: Side, rule: Rule): ResponsibleRule {
    const isChanged = this.has(side, rule);
    const { before, after } = pairOf((each) => (isChanged ? this.#byId[each].get(rule.id) : undefined));
    const change = before && after ? 'changed' : before ? 'removed' : after ? 'added' : 'same';
    return { id: rule.id, change, label: ruleLabel(after ?? rule), place: (after ?? rule).place };
  }
}
