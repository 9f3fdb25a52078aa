import { expressionsOf, isOperation, partsOf, pathOf, walk } from '../../kb/expressions.ts';
import { type Truth, truthOf } from '../../kb/logic.ts';
import type { Expression, Rule } from '../../kb/model.ts';
import { overrideName } from '../../kb/overrides.ts';
import { printExpression } from '../../kb/print.ts';
import { labelOf } from '../../kb/text.ts';
import { constantOf, Failure, gapIn, isGap, type RuntimeValue, Unknown } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { pushTo } from '../../util/collections.ts';
import { capitalised, firstFew, listed } from '../../util/wording.ts';
import { type PreparedRule, type PreparedVariable, scopeOf } from '../evaluation/prepared.ts';
import type { Run } from '../evaluation/run.ts';
import { type RuleClaim, rulesOf } from '../evaluation/settle.ts';
import { findFact } from '../facts/fact-paths.ts';
import {
  byRelevance,
  type ConditionExplanation,
  type RuleExplanation,
  type RuleResult,
  type ValueRead,
} from './explanation.ts';
import { Phrases, ruleLabel, ruleName, valueInWords } from './phrases.ts';

/** A long list is cut short, since a table may have thousands of rows. */
export const briefList = (names: readonly string[]): string => firstFew([...new Set(names)], 6);

const resultOf = (truth: Truth): ConditionExplanation['result'] =>
  truth instanceof Unknown ? 'unknown' : truth instanceof Failure ? 'failed' : truth ? 'true' : 'false';

const readsLocals = (expression: Expression): boolean =>
  expression.kind === 'local' || partsOf(expression).some(readsLocals);

/** Explains what each rule did in one run. */
export class RuleExplainer {
  readonly #run: Run;
  readonly #phrases: Phrases;
  readonly #firstHolding = new Map<number, PreparedRule>();
  readonly #inWords = new Map<string, string>();
  #detailsLeft: number;

  /** With `mostInFull`, only about that many rules get their conditions and quotes, the most relevant first. */
  constructor(run: Run, mostInFull = Number.POSITIVE_INFINITY) {
    this.#run = run;
    this.#detailsLeft = mostInFull;
    this.#phrases = new Phrases(run.program.kb);
  }

  factsInWords({ missing }: Unknown): string {
    const { inputs } = this.#run.program.kb;
    return cached(this.#inWords, [...missing].join('\n'), () =>
      briefList(this.#run.mostInformativeFirst(missing).map((fact) => findFact(inputs, fact)?.label ?? fact)),
    );
  }

  #evaluate(expression: Expression, rule: Rule): RuntimeValue {
    return this.#run.program.evaluator.prepare(expression, scopeOf(rule))(this.#run.slots);
  }

  /** The calculated sides of a test, then each fact and variable that it reads. */
  #seenBy(expression: Expression, rule: Rule, sides: Expression[]): ValueRead[] {
    const read = sides.filter((side) => !pathOf(side) && constantOf(side) === undefined);
    const collect = (part: Expression): void => {
      if (pathOf(part)) read.push(part);
      else {
        if (part !== expression && part.kind === 'call' && !readsLocals(part)) read.push(part);
        partsOf(part).forEach(collect);
      }
    };
    collect(expression);
    for (const formula of this.#run.program.dependencies.calledBy([expression])) {
      walk(formula.body, (part) => part.kind === 'variable' && read.push(part));
    }
    return [...new Map(read.map((part) => [printExpression(part), part]))].map(([name, part]) => ({
      name,
      label: capitalised(this.#phrases.value(part)),
      value: valueInWords(this.#evaluate(part, rule)),
    }));
  }

  #condition(test: Expression, rule: Rule): ConditionExplanation {
    const explained = {
      text: printExpression(test),
      sentence: capitalised(this.#phrases.condition(test)),
      result: resultOf(truthOf(this.#evaluate(test, rule))),
    };
    if (isOperation(test, 'and', 'or')) {
      return { ...explained, seen: [], parts: test.args.map((part) => this.#condition(part, rule)) };
    }
    const inner = (isOperation(test, 'not') && test.args[0]) || test;
    const sides = inner.kind === 'operation' && !isOperation(inner, 'and', 'or') ? inner.args : [];
    return { ...explained, seen: this.#seenBy(inner, rule, sides) };
  }

  /** The earlier rule that takes a rule's place. It is remembered, or each row of a long table would search again. */
  #takesPlaceOf({ rule: { firstMatch }, index: upTo }: PreparedRule): PreparedRule | undefined {
    if (firstMatch === undefined) return undefined;
    const group = this.#run.program.firstMatches.get(firstMatch) ?? [];
    const found =
      this.#firstHolding.get(firstMatch) ??
      group.find((other) => other.index < upTo && this.#run.holds(other) === true);
    if (found) this.#firstHolding.set(firstMatch, found);
    return found && found.index < upTo ? found : undefined;
  }

  #verdict(
    prepared: PreparedRule,
    claims: RuleClaim[],
    gives: string,
    overriding: (rule: Rule) => Rule[],
  ): [RuleResult, string] {
    const run = this.#run;
    const { rule } = prepared;
    const [claim] = claims;
    if (rule.kind === 'default' && !claim) return ['skipped', 'is not used, because a rule applies'];
    if (!claim) {
      if (run.holds(prepared) === false) return ['not-met', 'does not apply'];
      const first = this.#takesPlaceOf(prepared);
      if (first) return ['skipped', `is passed over, because ${ruleName(first.rule)} comes first`];
      const winners = overriding(rule);
      return winners.length > 0
        ? ['overridden', `is overridden by ${briefList(winners.map(ruleName))}`]
        : ['not-met', 'does not apply'];
    }
    if (claim.applies instanceof Unknown)
      return ['open', `may apply, depending on ${this.factsInWords(claim.applies)}`];
    const gap = claim.applies === true ? gapIn(claims.map(({ value }) => value)) : claim.applies;
    if (gap instanceof Failure) return ['failed', `fails, because ${gap.cause.message}`];
    if (gap) return ['open', `needs ${this.factsInWords(gap)} to work out the value`];
    return ['applied', rule.kind === 'rule' || rule.kind === 'row' ? `applies, and ${gives}` : gives];
  }

  rulesFor(target: PreparedVariable): RuleExplanation[] {
    const { program } = this.#run;
    const { name } = target.variable;
    const { claims, cited, status } = this.#run.settlementOf(name);
    const claimsOf = new Map<Rule, RuleClaim[]>();
    for (const claim of claims) pushTo(claimsOf, claim.rule, claim);
    const isCited = new Set(rulesOf(cited));
    const sure = new Map<string, Rule[]>();
    for (const { rule, applies } of claims) if (applies === true) pushTo(sure, overrideName(rule), rule);
    const overriding = (rule: Rule) =>
      [...program.overrides.overriding([rule])].flatMap((name) => sure.get(name) ?? []);

    const explained = (program.dependencies.rulesFor.get(name) ?? []).map((rule) => {
      const own = claimsOf.get(rule) ?? [];
      const amounts = listed(own.map(({ value }) => valueInWords(value)));
      const label = labelOf(target.variable);
      const gives = target.adds ? `adds ${amounts} to ${label}` : `sets ${label} to ${amounts}`;
      let [result, verdict] = this.#verdict(program.rules.get(rule) as PreparedRule, own, gives, overriding);
      if (rule.kind === 'default' && result === 'applied' && !isCited.has(rule))
        [result, verdict] = ['open', `${gives} if no rule applies`];
      const isSettled = status === 'decided' || status === 'none';
      if (result === 'open' && isCited.has(rule) && isSettled)
        [result, verdict] = ['applied', `${gives}, as would any open rule before it`];
      else if (isSettled && (result === 'open' || result === 'failed')) verdict += ', but could not change the answer';

      const subject =
        rule.kind === 'default' ? 'The default' : rule.kind === 'define' ? 'The definition' : ruleName(rule);
      const explanation: RuleExplanation = {
        id: rule.id,
        label: ruleLabel(rule),
        result,
        sentence: `${subject} ${verdict}.`,
        conditions: [],
        sources: [],
        place: { ...rule.place },
      };
      return { rule, own, explanation };
    });
    // Each variable takes a share, so that one long table leaves something for the others.
    const detailed = explained
      .toSorted((a, b) => byRelevance(a.explanation, b.explanation))
      .slice(0, Math.max(3, this.#detailsLeft / 4));
    this.#detailsLeft -= detailed.length;
    for (const { rule, own, explanation } of detailed) this.#addDetails(explanation, rule, name, own);
    return explained.map(({ explanation }) => explanation);
  }

  #addDetails(explanation: RuleExplanation, rule: Rule, name: string, claims: RuleClaim[]): void {
    explanation.conditions = rule.conditions.map((test) => this.#condition(test, rule));
    explanation.sources = this.#run.program.sourcesOf(rule);
    const formulas = this.#run.program.dependencies.calledBy(expressionsOf(rule));
    if (formulas.length > 0) explanation.definitions = formulas.map((formula) => this.#phrases.definition(formula));
    const worked = rule.conclusions.find(({ variable, value }) => variable === name && constantOf(value) === undefined);
    if (worked && claims.some(({ applies }) => !isGap(applies) || applies instanceof Unknown)) {
      const sentence = `It is worked out as: ${this.#phrases.value(worked.value)}.`;
      explanation.calculation = { sentence, seen: this.#seenBy(worked.value, rule, []) };
    }
  }
}
