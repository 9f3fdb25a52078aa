import type { Program } from '../../engine/evaluation/program.ts';
import type { Conclusion, Expression, Rule } from '../../kb/model.ts';
import { cached } from '../../util/cache.ts';
import { and, FALSE, type Term, TRUE } from '../solver/terms.ts';
import type { ExpressionEncoder, Frame } from './expressions.ts';
import type { Concluded, SymbolicClaim } from './settle.ts';
import { firstGap, type Sym } from './symbolic.ts';
import { ALWAYS, every, isNo, isYes, NEVER, opposite, type SymbolicTruth } from './truth.ts';

export interface RuleHost {
  program: Program;
  encoder: ExpressionEncoder;
  disabled: Rule | undefined;
  frameFor(rule: Rule): Frame | undefined;
  /** Where this rule's conditions and values have been encoded already, if they cannot differ from there. */
  originalOf(rule: Rule): RuleFormulas | undefined;
}

/** The conditions and values of rules, for the whole case or for one item. */
export class RuleFormulas {
  readonly #host: RuleHost;
  readonly #holds = new Map<Rule, SymbolicTruth>();
  readonly #values = new Map<Conclusion, Sym>();
  /** For a rule in a `first match`: whether those before it let the case through. */
  readonly #reached = new Map<Rule, SymbolicTruth>();

  constructor(host: RuleHost) {
    this.#host = host;
  }

  /** Whether all these conditions of a rule hold. */
  test(rule: Rule, conditions: readonly Expression[]): SymbolicTruth {
    const { encoder } = this.#host;
    return encoder.within(this.#host.frameFor(rule), () => every(conditions.map((test) => encoder.truth(test))));
  }

  /** Whether a rule's own conditions hold. Not for the rules of a cycle. */
  holds(rule: Rule): SymbolicTruth {
    if (rule === this.#host.disabled) return NEVER;
    return (
      this.#host.originalOf(rule)?.holds(rule) ?? cached(this.#holds, rule, () => this.test(rule, rule.conditions))
    );
  }

  #groupOf({ firstMatch = 0 }: Rule): Rule[] {
    return this.#host.program.dependencies.firstMatches.get(firstMatch) ?? [];
  }

  #isReached(rule: Rule): SymbolicTruth {
    if (rule.firstMatch === undefined) return ALWAYS;
    if (!this.#reached.has(rule)) {
      const group = this.#groupOf(rule);
      const position = group.indexOf(rule);
      let from = position;
      while (from > 0 && !this.#reached.has(group[from] as Rule)) from--;
      let passed = this.#reached.get(group[from] as Rule) ?? ALWAYS;
      for (let at = from; at < position; at++) {
        this.#reached.set(group[at] as Rule, passed);
        passed = every([passed, opposite(this.holds(group[at] as Rule))]);
      }
      this.#reached.set(rule, passed);
    }
    return this.#reached.get(rule) as SymbolicTruth;
  }

  #valueOf(rule: Rule, conclusion: Conclusion): Sym {
    const { program, encoder } = this.#host;
    const original = this.#host.originalOf(rule);
    if (original) return original.#valueOf(rule, conclusion);
    return cached(this.#values, conclusion, () => {
      const { type } = program.variable(conclusion.variable).variable;
      const value = encoder.within(this.#host.frameFor(rule), () => encoder.value(conclusion.value));
      if (conclusion.action === 'set') return encoder.fit(type, value, conclusion);
      const added = { ...value, ...firstGap([value, encoder.failing(rule)(value.none)]), none: FALSE };
      // A number's range holds for the total, not for each amount.
      return type.kind === 'list' ? encoder.fit(type, added, conclusion) : added;
    });
  }

  /** The values that these rules give a variable. */
  conclusionsOf(rules: readonly Rule[], name: string): Concluded[] {
    return rules
      .filter((rule) => rule !== this.#host.disabled)
      .flatMap((rule) =>
        rule.conclusions
          .filter(({ variable }) => variable === name)
          .map((conclusion) => ({ rule, value: this.#valueOf(rule, conclusion) })),
      );
  }

  claimsOn(concluded: readonly Concluded[]): SymbolicClaim[] {
    const concluding = new Set(concluded.map(({ rule }) => rule));
    // For each `first match`: whether none of its rules so far that conclude only other variables holds.
    const cursors = new Map<number, { next: number; isClear: Term }>();
    return concluded.map(({ rule, value }) => {
      const holds = this.holds(rule);
      const applies = every([this.#isReached(rule), holds]);
      if (rule.firstMatch === undefined || applies.gap === FALSE) return { rule, value, applies, isCatchAll: FALSE };
      const group = this.#groupOf(rule);
      const cursor = cached(cursors, rule.firstMatch, () => ({ next: 0, isClear: TRUE }));
      for (let other = group[cursor.next]; other && other !== rule; other = group[++cursor.next]) {
        if (!concluding.has(other)) cursor.isClear = and(cursor.isClear, isNo(this.holds(other)));
      }
      return { rule, value, applies, isCatchAll: and(applies.gap, isYes(holds), cursor.isClear) };
    });
  }
}
