import { expressionsOf, isOperation, isTooEarly, partsOf, pathOf, walk } from '../../kb/expressions.ts';
import { withItemFields } from '../../kb/item-fields.ts';
import { type Truth, truthOf } from '../../kb/logic.ts';
import type { Expression, Field, Rule } from '../../kb/model.ts';
import { overrideName } from '../../kb/overrides.ts';
import { printExpression } from '../../kb/print.ts';
import { labelOf } from '../../kb/text.ts';
import { constantOf, Failure, gapIn, isGap, type RuntimeValue, Unknown } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { groupBy, pushTo } from '../../util/collections.ts';
import { capitalised, firstFew, listed } from '../../util/wording.ts';
import type { Item } from '../evaluation/items.ts';
import type { PreparedRule } from '../evaluation/prepared.ts';
import type { Run, SettledValue } from '../evaluation/run.ts';
import { scopeOf } from '../evaluation/scope.ts';
import { type RuleClaim, rulesOf } from '../evaluation/settle.ts';
import { findFact } from '../facts/fact-paths.ts';
import {
  byRelevance,
  type ConditionExplanation,
  type RuleExplanation,
  type RuleResult,
  type ValueRead,
} from './explanation.ts';
import { messageOf } from './messages.ts';
import { Phrases, periodInWords, ruleLabel, ruleName, valueInWords } from './phrases.ts';

/** A long list is cut short, since a table may have thousands of rows. */
export const briefList = (names: readonly string[]): string => firstFew([...new Set(names)], 6);

const resultOf = (truth: Truth): ConditionExplanation['result'] =>
  truth instanceof Unknown ? 'unknown' : truth instanceof Failure ? 'failed' : truth ? 'true' : 'false';

/** Whether it reads the item of a `for` that is around it, and so has no one value. `items` are those of blocks. */
function readsLoopItem(expression: Expression, loops: ReadonlySet<string>, items: readonly string[]): boolean {
  if (expression.kind === 'local') return loops.has(expression.name) || !items.includes(expression.name);
  return partsOf(expression).some((part) => readsLoopItem(part, loops, items));
}

function subjectOf(rule: Rule): string {
  if (rule.kind === 'default') return 'The default';
  if (rule.kind !== 'define') return ruleName(rule);
  return rule.inForce ? `The value ${periodInWords(rule.inForce)}` : 'The definition';
}

const NO_LOOPS: ReadonlySet<string> = new Set();

/** Explains what each rule did in one run. */
export class RuleExplainer {
  readonly #run: Run;
  readonly #phrases: Phrases;
  readonly #fields: Field[];
  readonly #firstHolding = new Map<number, PreparedRule>();
  readonly #inWords = new Map<string, string>();
  #detailsLeft: number;

  /** With `mostInFull`, only about that many rules get their conditions and quotes, the most relevant first. */
  constructor(run: Run, mostInFull = Number.POSITIVE_INFINITY) {
    this.#run = run;
    this.#detailsLeft = mostInFull;
    this.#phrases = new Phrases(run.program.kb);
    this.#fields = withItemFields(run.program.kb);
  }

  /** Such as "Lines, item 2: Paid". */
  labelAt(path: string): string {
    return findFact(this.#fields, path)?.label ?? path;
  }

  #enter(item: Item | undefined): void {
    if (!this.#run.program.dependencies.items) return;
    this.#run.enter(item);
    this.#firstHolding.clear();
  }

  factsInWords({ missing }: Unknown): string {
    const { inputs } = this.#run.program.kb;
    return cached(this.#inWords, [...missing].join('\n'), () =>
      briefList(this.#run.mostInformativeFirst(missing).map((fact) => findFact(inputs, fact)?.label ?? fact)),
    );
  }

  #evaluate(expression: Expression, rule: Rule): RuntimeValue {
    return this.#run.program.evaluator.shown(expression, scopeOf(rule))(this.#run.slots);
  }

  #isItemsAhead(call: Expression & { kind: 'call' }): boolean {
    return call.name === 'before' && !this.#run.program.dependencies.functions.has(call.name);
  }

  /** The calculated sides of a test, then each fact and variable that it reads. */
  #seenBy(expression: Expression, rule: Rule, sides: Expression[]): ValueRead[] {
    const items = this.#phrases.blocks.of(rule)?.chain.map(({ item }) => item) ?? [];
    const isNamed = (part: Expression, loops: ReadonlySet<string>) =>
      pathOf(part) || (part.kind === 'field' && pathOf(part, 'local') && !readsLoopItem(part, loops, items));
    const read = sides.filter((side) => !isNamed(side, NO_LOOPS) && constantOf(side) === undefined);
    const collect = (part: Expression, loops: ReadonlySet<string>): void => {
      if (isNamed(part, loops)) return void read.push(part);
      // The items ahead are too many to show, and a summary of them is shown in their place.
      const isSummary = items.length > 0 && part.kind === 'call' && part.args[0]?.kind === 'each' && loops.size === 0;
      const isShown =
        part.kind === 'call' && (isSummary || !readsLoopItem(part, loops, items)) && !this.#isItemsAhead(part);
      if (part !== expression && isShown) read.push(part);
      const inside = part.kind === 'each' ? new Set(loops).add(part.item) : loops;
      for (const [at, inner] of partsOf(part).entries()) collect(inner, at > 0 ? inside : loops);
    };
    collect(expression, NO_LOOPS);
    for (const formula of this.#run.program.dependencies.calledBy([expression])) {
      walk(formula.body, (part) => part.kind === 'variable' && read.push(part));
    }
    return [...new Map(read.map((part) => [printExpression(part), part]))].map(([name, part]) => ({
      name,
      label: capitalised(this.#phrases.value(part)),
      value: valueInWords(this.#evaluate(part, rule), this.#phrases.typeOf(part)),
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
    if (rule.kind === 'default' && !claim && run.holds(prepared) !== false)
      return ['skipped', 'is not used, because a rule applies'];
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

  /** What each rule did for one item, or for the whole case. `claims` are those that were made for it. */
  #explainAll(
    { target, item: owner, settlement }: SettledValue,
    rules: readonly Rule[],
    item: Item | undefined,
    claims: readonly RuleClaim[],
  ) {
    const { program } = this.#run;
    const { cited, status } = settlement;
    const claimsOf = groupBy(claims, ({ rule }) => rule);
    const sure = new Map<string, Rule[]>();
    for (const { rule, applies } of claims) if (applies === true) pushTo(sure, overrideName(rule), rule);
    const overriding = (rule: Rule) =>
      [...program.overrides.overriding([rule])].flatMap((name) => sure.get(name) ?? []);
    const isCited = new Set(rulesOf(target.adds ? claims.filter(({ applies }) => applies === true) : cited));
    const forItem = item !== owner && item ? item.path : undefined;
    const label = labelOf(target.variable);
    this.#enter(item);

    return rules.map((rule) => {
      const own = claimsOf.get(rule) ?? [];
      const amounts = listed(own.map(({ value }) => valueInWords(value, target.variable.type)));
      const gives = target.adds ? `adds ${amounts} to ${label}` : `sets ${label} to ${amounts}`;
      let [result, verdict] = this.#verdict(program.rules.get(rule) as PreparedRule, own, gives, overriding);
      if (rule.kind === 'default' && result === 'applied' && !isCited.has(rule))
        [result, verdict] = ['open', `${gives} if no rule applies`];
      const isSettled = status === 'decided' || status === 'none';
      if (result === 'open' && isCited.has(rule) && isSettled)
        [result, verdict] = ['applied', `${gives}, as would any open rule before it`];
      else if (isSettled && (result === 'open' || result === 'failed')) verdict += ', but could not change the answer';

      const explanation: RuleExplanation = {
        id: rule.id,
        label: ruleLabel(rule),
        result,
        sentence: `${forItem ? `${this.labelAt(forItem)}: ` : ''}${subjectOf(rule)} ${verdict}.`,
        ...(forItem && { item: forItem }),
        conditions: [],
        sources: [],
        place: { ...rule.place },
      };
      return { rule, item, own, explanation };
    });
  }

  rulesFor(value: SettledValue, isDetailed = true): RuleExplanation[] {
    const { rulesFor, blocks } = this.#run.program.dependencies;
    const { target, item: owner, settlement } = value;
    const { name } = target.variable;
    if (owner?.group.gap) return [];
    const claimsFor = groupBy(settlement.claims, ({ item = owner }) => item);
    const explained = [...groupBy(rulesFor.get(name) ?? [], (rule) => blocks.of(rule)?.itemList)]
      .flatMap(([list, rules]) =>
        (list ? this.#run.itemsOf(list, owner) : [undefined]).flatMap((item) =>
          this.#explainAll(value, rules, item, claimsFor.get(item) ?? []),
        ),
      )
      .filter(({ rule, own }) => !isTooEarly(rule) || own.some(({ applies }) => applies === true));
    // Each variable takes a share, so that one long table leaves something for the others.
    const detailed = explained
      .toSorted((a, b) => byRelevance(a.explanation, b.explanation))
      .slice(0, isDetailed ? Math.max(3, this.#detailsLeft / 4) : 0);
    this.#detailsLeft -= detailed.length;
    for (const { rule, item, own, explanation } of detailed) {
      this.#enter(item);
      this.#phrases.inside(this.#phrases.blocks.of(rule), () => this.#addDetails(explanation, rule, name, own));
      const message = explanation.result === 'applied' ? messageOf(this.#run, rule, item) : undefined;
      if (message !== undefined) explanation.message = message;
    }
    return explained.map(({ explanation }) => explanation);
  }

  #addDetails(explanation: RuleExplanation, rule: Rule, name: string, claims: RuleClaim[]): void {
    explanation.conditions = rule.conditions.map((test) => this.#condition(test, rule));
    explanation.sources = this.#run.program.sourcesOf(rule);
    const formulas = this.#run.program.dependencies.calledBy(expressionsOf(rule));
    if (formulas.length > 0) explanation.definitions = formulas.map((formula) => this.#phrases.definition(formula));
    const worked = rule.conclusions.find(({ variable, value }) => variable === name && constantOf(value) === undefined);
    if (worked && !isTooEarly(rule) && claims.some(({ applies }) => !isGap(applies) || applies instanceof Unknown)) {
      const sentence = `It is worked out as: ${this.#phrases.value(worked.value)}.`;
      explanation.calculation = { sentence, seen: this.#seenBy(worked.value, rule, []) };
    }
  }
}
