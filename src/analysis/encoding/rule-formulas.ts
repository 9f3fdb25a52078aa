import type { Program } from '../../engine/evaluation/program.ts';
import type { Conclusion, Expression, Rule, Sheet, SheetColumn } from '../../kb/model.ts';
import { cached } from '../../util/cache.ts';
import { ticked } from '../../util/wording.ts';
import { and, FALSE, type Term, TRUE } from '../solver/terms.ts';
import { type ExpressionEncoder, type Frame, TooLarge } from './expressions.ts';
import { lookUp } from './long-sheet.ts';
import type { Concluded, SymbolicClaim } from './settle.ts';
import type { Spellings } from './spellings.ts';
import { firstGap, type Sym } from './symbolic.ts';
import { ALWAYS, every, isNo, isYes, NEVER, opposite, type SymbolicTruth } from './truth.ts';

export interface RuleHost {
  program: Program;
  encoder: ExpressionEncoder;
  spellings: Spellings;
  disabled: Rule | undefined;
  frameFor(rule: Rule): Frame | undefined;
  /** Where this rule's conditions and values have been encoded already, if they cannot differ from there. */
  originalOf(rule: Rule): RuleFormulas | undefined;
}

/** The conditions and values of rules, for the whole case or for one item. */
export class RuleFormulas {
  readonly #host: RuleHost;
  readonly #holds = new Map<Rule, SymbolicTruth>();
  readonly #values = new Map<Conclusion, Concluded[]>();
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

  #concluded(rule: Rule, conclusion: Conclusion): Concluded[] {
    const { program, encoder } = this.#host;
    const original = this.#host.originalOf(rule);
    if (original) return original.#concluded(rule, conclusion);
    const { type } = program.variable(conclusion.variable).variable;
    const finished = (value: Sym): Sym => {
      if (conclusion.action === 'set') return encoder.fit(type, value, conclusion);
      const added = { ...value, ...firstGap([value, encoder.failing(rule)(value.none)]), none: FALSE };
      // A number's range holds for the total, not for each amount.
      return type.kind === 'list' ? encoder.fit(type, added, conclusion) : added;
    };
    const encode = (): Concluded[] => {
      const { value, action } = conclusion;
      if (value.kind !== 'lookup') return [{ rule, value: finished(encoder.value(value)) }];
      const sheet = program.tableOf(rule)?.sheet as Sheet;
      if (action === 'add' && type.kind === 'list')
        throw new TooLarge(`${ticked(sheet.file)} has too many rows to be followed where they add to a list`);
      const column = sheet.results[value.column - 1] as SheetColumn;
      const keys = value.keys.map((key) => encoder.value(key));
      return lookUp(sheet, column, action === 'add', keys, this.#host.spellings, encoder.failing(rule)).map((rows) => ({
        rule,
        value: finished(rows.value),
        rowApplies: rows.applies,
      }));
    };
    return cached(this.#values, conclusion, () => encoder.within(this.#host.frameFor(rule), encode));
  }

  /** The values that these rules give a variable. */
  conclusionsOf(rules: readonly Rule[], name: string): Concluded[] {
    return rules
      .filter((rule) => rule !== this.#host.disabled)
      .flatMap((rule) =>
        rule.conclusions.flatMap((conclusion) =>
          conclusion.variable === name ? this.#concluded(rule, conclusion) : [],
        ),
      );
  }

  claimsOn(concluded: readonly Concluded[]): SymbolicClaim[] {
    const concluding = new Set(concluded.map(({ rule }) => rule));
    // For each `first match`: whether none of its rules so far that conclude only other variables holds.
    const cursors = new Map<number, { next: number; isClear: Term }>();
    return concluded.map(({ rule, value, rowApplies = ALWAYS }) => {
      const holds = this.holds(rule);
      const applies = every([this.#isReached(rule), holds, rowApplies]);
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
