import type { Program } from '../../engine/evaluation/program.ts';
import type { Stage } from '../../kb/dependencies.ts';
import type { Conclusion, Expression, Rule } from '../../kb/model.ts';
import { cached } from '../../util/cache.ts';
import { and, anyOf, FALSE, type Term, TRUE } from '../solver/terms.ts';
import { settleCycle } from './cycle.ts';
import { readsOf, variablesAffectedBy } from './dependents.ts';
import { type EncodingScope, ExpressionEncoder } from './expressions.ts';
import { type Concluded, type Lemmas, type Settled, type SymbolicClaim, settle, settleTotal } from './settle.ts';
import type { Spellings } from './spellings.ts';
import { firstGap, NONE, type Sym } from './symbolic.ts';
import { ALWAYS, every, isNo, isYes, NEVER, opposite, type SymbolicTruth } from './truth.ts';

interface Options extends Pick<EncodingScope, 'onOrdering'> {
  variantOf?: { original: Encoding; disabled: Rule; affected: ReadonlySet<string> };
}

/** A knowledge base as formulas over its facts. A variable is encoded when it is first asked for. */
export class Encoding {
  readonly program: Program;
  readonly #inputs: ReadonlyMap<string, Sym>;
  readonly #spellings: Spellings;
  readonly #options: Options;
  readonly #causes: Map<object, Term>;
  readonly #encoder: ExpressionEncoder;
  readonly #settled = new Map<string, Settled>();
  readonly #lemmas = new Map<string, Lemmas>();
  readonly #reusedFrom = new Map<string, Encoding>();
  readonly #inCycles = new Set<string>();
  readonly #holds = new Map<Rule, SymbolicTruth>();
  readonly #values = new Map<Conclusion, Sym>();
  /** For a rule in a `first match`: whether those before it let the case through. */
  readonly #reached = new Map<Rule, SymbolicTruth>();

  constructor(program: Program, inputs: ReadonlyMap<string, Sym>, spellings: Spellings, options: Options = {}) {
    this.program = program;
    this.#inputs = inputs;
    this.#spellings = spellings;
    this.#options = options;
    const { variantOf, onOrdering } = options;
    this.#causes = variantOf ? variantOf.original.#causes : new Map();
    this.#encoder = new ExpressionEncoder({
      read: (name) => inputs.get(name) ?? this.settled(name).value,
      dependencies: program.dependencies,
      spellings,
      causes: this.#causes,
      onOrdering,
    });
  }

  /** The same rules and facts, with one rule disabled. Variables that do not depend on it share their formulas. */
  without(disabled: Rule): Encoding {
    const affected = variablesAffectedBy(this.program, [disabled]);
    return new Encoding(this.program, this.#inputs, this.#spellings, {
      variantOf: { original: this, disabled, affected },
    });
  }

  /** Records what has been proved of a variable. Call it before any variable that reads this one is encoded. */
  addLemmas(name: string, lemmas: Lemmas): void {
    // The members of a cycle are encoded only together.
    if (this.#inCycles.has(name)) return;
    this.#lemmas.set(name, { ...this.#lemmas.get(name), ...lemmas });
    this.#settled.delete(name);
  }

  /** Uses another version's formula for a variable that is proved the same in both. Call it before any read. */
  reuseFrom(name: string, other: Encoding): void {
    this.#reusedFrom.set(name, other);
  }

  settled(name: string): Settled {
    const other = this.#reusedFrom.get(name);
    if (other) return other.settled(name);
    const { variantOf } = this.#options;
    if (variantOf && !variantOf.affected.has(name)) return variantOf.original.settled(name);
    if (!this.#settled.has(name)) for (const stage of this.#stagesLeftFor(name)) this.#encode(stage);
    return this.#settled.get(name) as Settled;
  }

  /** In order, so that encoding a chain of any length needs no recursion. */
  #stagesLeftFor(name: string): Stage[] {
    const { dependencies, variables } = this.program;
    const affected = this.#options.variantOf?.affected;
    return dependencies.stages(
      [name],
      (other) =>
        variables.has(other) &&
        !this.#settled.has(other) &&
        !this.#reusedFrom.has(other) &&
        (affected?.has(other) ?? true),
    );
  }

  /** Whether a rule's own conditions hold. Not for the rules of a cycle. */
  holds(rule: Rule): SymbolicTruth {
    if (rule === this.#options.variantOf?.disabled) return NEVER;
    const original = this.#originalOf(rule);
    if (original) return original.holds(rule);
    return cached(this.#holds, rule, () => every(rule.conditions.map((test) => this.test(test))));
  }

  /** One of a rule's conditions. */
  test(test: Expression): SymbolicTruth {
    return this.#encoder.truth(test);
  }

  /** The encoding that already has this rule's conditions and values, if a change cannot have reached them. */
  #originalOf(rule: Rule): Encoding | undefined {
    const { original, disabled, affected } = this.#options.variantOf ?? {};
    if (!original || rule === disabled) return undefined;
    return [...readsOf(this.program, rule)].some((name) => affected?.has(name)) ? undefined : original;
  }

  /** Whether the rules before it in its `first match` let the case through. */
  reached(rule: Rule): SymbolicTruth {
    if (rule.firstMatch === undefined) return ALWAYS;
    if (!this.#reached.has(rule)) {
      const group = this.program.dependencies.firstMatches.get(rule.firstMatch) ?? [];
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
    const original = this.#originalOf(rule);
    if (original) return original.#valueOf(rule, conclusion);
    return cached(this.#values, conclusion, () => {
      const { type } = this.program.variable(conclusion.variable).variable;
      const value = this.#encoder.value(conclusion.value);
      if (conclusion.action === 'set') return this.#encoder.fit(type, value, conclusion);
      const added = { ...value, ...firstGap([value, this.#encoder.failing(rule)(value.none)]), none: FALSE };
      // A number's range holds for the total, not for each amount.
      return type.kind === 'list' ? this.#encoder.fit(type, added, conclusion) : added;
    });
  }

  #conclusionsFor(name: string): Concluded[] {
    const rules = (this.program.dependencies.rulesFor.get(name) ?? []).filter(
      (rule) => rule !== this.#options.variantOf?.disabled,
    );
    return rules.flatMap((rule) =>
      rule.conclusions
        .filter(({ variable }) => variable === name)
        .map((conclusion) => ({ rule, value: this.#valueOf(rule, conclusion) })),
    );
  }

  #claimsOn(concluded: Concluded[]): SymbolicClaim[] {
    const concluding = new Set(concluded.map(({ rule }) => rule));
    // For each `first match`: whether none of its rules so far that conclude only other variables holds.
    const cursors = new Map<number, { next: number; isClear: Term }>();
    return concluded.map(({ rule, value }) => {
      const holds = this.holds(rule);
      const applies = every([this.reached(rule), holds]);
      if (rule.firstMatch === undefined || applies.gap === FALSE) return { rule, value, applies, isCatchAll: FALSE };
      const group = this.program.dependencies.firstMatches.get(rule.firstMatch) ?? [];
      const cursor = cached(cursors, rule.firstMatch, () => ({ next: 0, isClear: TRUE }));
      for (let other = group[cursor.next]; other && other !== rule; other = group[++cursor.next]) {
        if (!concluding.has(other)) cursor.isClear = and(cursor.isClear, isNo(this.holds(other)));
      }
      return { rule, value, applies, isCatchAll: and(applies.gap, isYes(holds), cursor.isClear) };
    });
  }

  #encode({ variables, circular }: Stage): void {
    if (circular) {
      for (const member of variables) this.#inCycles.add(member);
      const supports = variables.flatMap((member) =>
        this.#conclusionsFor(member).map((offer) => ({ ...offer, member })),
      );
      const settled = settleCycle(variables, supports, this.#encoder, this.#spellings);
      for (const [at, member] of variables.entries()) this.#settled.set(member, settled[at] as Settled);
      return;
    }
    const [name = ''] = variables;
    const { variable, adds, hasOverrides } = this.program.variable(name);
    const concluded = this.#conclusionsFor(name);
    const claims = this.#claimsOn(concluded.filter(({ rule }) => rule.kind !== 'default'));
    const overrides = hasOverrides ? this.program.overrides : undefined;
    if (adds) {
      const total = settleTotal(claims, variable.type.kind === 'list', overrides);
      this.#settled.set(name, { ...total, value: this.#encoder.fit(variable.type, total.value, variable) });
    } else {
      const neverDisagree = !!this.#lemmas.get(name)?.neverDisagree || areOneFirstMatch(claims);
      const fallback = concluded.find(({ rule }) => rule.kind === 'default');
      this.#settled.set(name, settle(claims, fallback, overrides, { ...this.#lemmas.get(name), neverDisagree }));
    }
  }

  /** What a caller gets for an output; none for one that these rules do not have. */
  output(name: string): Sym {
    return this.program.outputs.includes(name) ? this.settled(name).value : NONE;
  }

  /** Whether a rule applies and is not overridden, for any of its variables; for a default, whether it is used. */
  fires(rule: Rule): Term {
    return anyOf(this.claimsOf(rule).map(({ fires }) => fires));
  }

  claimsOf(rule: Rule): Settled['claims'] {
    const variables = new Set(rule.conclusions.map(({ variable }) => variable));
    return [...variables].flatMap((name) => this.settled(name).claims.filter((claim) => claim.rule === rule));
  }
}

function areOneFirstMatch(claims: readonly SymbolicClaim[]): boolean {
  const group = claims[0]?.rule.firstMatch;
  return (
    group !== undefined && claims.every(({ rule }, at) => rule.firstMatch === group && rule !== claims[at - 1]?.rule)
  );
}
