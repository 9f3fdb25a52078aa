import { expressionsOf, isOperation, isTooEarly } from '../../kb/expressions.ts';
import { withItemFields } from '../../kb/item-fields.ts';
import { type Truth, truthOf } from '../../kb/logic.ts';
import type { Citation, Conclusion, Expression, Field, Rule } from '../../kb/model.ts';
import { overrideName } from '../../kb/overrides.ts';
import { printExpression } from '../../kb/print.ts';
import { conditionsOfRow, lookupIn } from '../../kb/sheets.ts';
import { labelOf } from '../../kb/text.ts';
import { type Cause, constantOf, Failure, gapIn, isGap, type RuntimeValue, Unknown } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { groupBy, pushTo } from '../../util/collections.ts';
import { capitalised, firstFew, listed } from '../../util/wording.ts';
import type { Item } from '../evaluation/items.ts';
import type { PreparedRule, PreparedVariable } from '../evaluation/prepared.ts';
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
import { failureWords } from './failures.ts';
import { messageOf } from './messages.ts';
import { Phrases, periodInWords, ruleLabel, ruleName, valueInWords, whyNoRow } from './phrases.ts';
import { valuesRead } from './values-read.ts';

const MAX_NAMED = 6;

/** A long list is cut short, since a table may have thousands of rows. */
export const briefList = (names: readonly string[]): string => firstFew([...new Set(names)], MAX_NAMED);

const resultOf = (truth: Truth): ConditionExplanation['result'] =>
  truth instanceof Unknown ? 'unknown' : truth instanceof Failure ? 'failed' : truth ? 'true' : 'false';

const asMoot = (condition: ConditionExplanation): ConditionExplanation => ({
  ...condition,
  moot: true,
  ...(condition.parts && { parts: condition.parts.map(asMoot) }),
});

/** Explains conditions that must all hold. After one that is not met, only another that is not met says anything. */
function allOf(tests: (() => ConditionExplanation)[]): ConditionExplanation[] {
  let isRuledOut = false;
  return tests.map((test) => {
    const condition = test();
    isRuledOut ||= condition.result === 'false';
    return isRuledOut && condition.result !== 'false' ? asMoot(condition) : condition;
  });
}

function subjectOf(rule: Rule): string {
  if (rule.kind === 'default') return 'The default';
  if (rule.kind !== 'define') return ruleName(rule);
  return rule.inForce ? `The value ${periodInWords(rule.inForce)}` : 'The definition';
}

/** The rows of a sheet may differ in whether they apply. It is explained by those that do, or else by the others. */
function leadingClaims(claims: RuleClaim[]): RuleClaim[] {
  const sure = claims.filter(({ applies, isCatchAll }) => applies === true || isCatchAll);
  return sure.length > 0 ? sure : claims;
}

/** What is said of a rule alike for every item. The functions add the values of the item that the run is at. */
interface RuleWords {
  conditions: (() => ConditionExplanation)[];
  sources: Citation[];
  definitions: string[];
  /** By the variable that is concluded. */
  calculations: Map<string, { sentence: string; seen: () => ValueRead[] }>;
}

/** Explains what each rule did in one run. */
export class RuleExplainer {
  /** The paths of the facts that were assumed, whether or not the result relies on them. */
  readonly assumed: ReadonlySet<string>;
  readonly #run: Run;
  readonly #phrases: Phrases;
  readonly #fields: Field[];
  readonly #firstHolding = new Map<number, PreparedRule>();
  readonly #inWords = new Map<string, string>();
  readonly #words = new Map<Rule, RuleWords>();
  #detailsLeft: number;
  #failureWords?: (cause: Cause) => string;

  /** With `mostInFull`, only about that many rules get their conditions and quotes, the most relevant first. */
  constructor(run: Run, mostInFull = Number.POSITIVE_INFINITY) {
    this.#run = run;
    this.assumed = new Set(run.program.evaluator.assumptions.assumedIn(run.slots));
    this.#detailsLeft = mostInFull;
    this.#phrases = new Phrases(run.program.kb);
    this.#fields = withItemFields(run.program.kb);
  }

  /** Such as "Lines, item 2: Paid". */
  labelAt(path: string): string {
    return findFact(this.#fields, path)?.label ?? path;
  }

  inWords(value: RuntimeValue, variable: string): string {
    return valueInWords(value, this.#phrases.shownTypeOfVariable(variable));
  }

  failureInWords(cause: Cause): string {
    this.#failureWords ??= failureWords(this.#run.program.kb, this.#phrases);
    const write = this.#failureWords;
    return cached(this.#inWords, `${cause.rule}\0${cause.message}`, () => write(cause));
  }

  #enter(item: Item | undefined): void {
    if (!this.#run.program.dependencies.items) return;
    this.#run.enter(item);
    this.#firstHolding.clear();
  }

  factsInWords({ missing }: Unknown): string {
    const { inputs } = this.#run.program.kb;
    // Each item of a running total waits for all those before it, so only the facts that are named get a label.
    const labelled = (fact: string, at: number) => (at < MAX_NAMED + 2 && findFact(inputs, fact)?.label) || fact;
    return cached(this.#inWords, [...missing].join('\n'), () =>
      briefList(this.#run.mostInformativeFirst(missing).map(labelled)),
    );
  }

  #evaluate(expression: Expression, rule: Rule): RuntimeValue {
    return this.#run.program.evaluator.shown(expression, scopeOf(rule))(this.#run.slots);
  }

  #seenBy(expression: Expression, rule: Rule, sides: Expression[]): () => ValueRead[] {
    const reader = { run: this.#run, phrases: this.#phrases, rule, assumed: this.assumed };
    return valuesRead(expression, sides, reader, (part) => this.#evaluate(part, rule));
  }

  /** Where a `where` leaves the item out, or -1. The rule's own conditions then say nothing, and `position` fails. */
  #leftOutAt(rule: Rule): number {
    return this.#phrases.blocks.filtersOn(rule).findIndex((test) => truthOf(this.#evaluate(test, rule)) === false);
  }

  #whyNotMet(rule: Rule): string {
    if (this.#leftOutAt(rule) >= 0) return 'does not cover this item';
    const { asOf } = this.#run.program.kb;
    const start = this.#phrases.blocks.filtersOn(rule).length;
    const dates = rule.conditions.slice(start, start + Object.keys(rule.inForce ?? {}).length);
    const isOutOfForce = asOf && dates.some((test) => this.#evaluate(test, rule) === false);
    return isOutOfForce ? `is not in force on ${valueInWords(this.#evaluate(asOf, rule))}` : 'does not apply';
  }

  /** Gives a function that explains the test for the item that the run is at. */
  #condition(test: Expression, rule: Rule): () => ConditionExplanation {
    const [text, sentence] = [printExpression(test), capitalised(this.#phrases.condition(test))];
    const result = () => resultOf(truthOf(this.#evaluate(test, rule)));
    if (isOperation(test, 'and', 'or')) {
      const parts = test.args.map((part) => this.#condition(part, rule));
      const explained = () => (test.op === 'and' ? allOf(parts) : parts.map((part) => part()));
      return () => ({ text, sentence, result: result(), seen: [], parts: explained() });
    }
    const inner = (isOperation(test, 'not') && test.args[0]) || test;
    const sides = inner.kind === 'operation' && !isOperation(inner, 'and', 'or') ? inner.args : [];
    const seen = this.#seenBy(inner, rule, sides);
    return () => ({ text, sentence, result: result(), seen: seen() });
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

  /** For the rule of a sheet that is in force but has no row to give this variable a value. */
  #whyNoRow(prepared: PreparedRule, target: PreparedVariable): string | undefined {
    const { rule } = prepared;
    const lookup = lookupIn(rule) && target.conclusions.find((each) => each.rule === rule)?.lookup;
    if (!lookup || this.#run.holds(prepared) === false) return undefined;
    return whyNoRow(lookup, lookup.keysIn(this.#run.slots));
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
      if (run.holds(prepared) === false) return ['not-met', this.#whyNotMet(rule)];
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
    if (gap instanceof Failure) return ['failed', `fails, because ${this.failureInWords(gap.cause)}`];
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
    // One item stands in for all those of a list that is unknown.
    const lead = forItem && !item?.group.gap ? `${this.labelAt(forItem)}: ` : '';
    const label = labelOf(target.variable);
    this.#enter(item);

    return rules.map((rule) => {
      const own = leadingClaims(claimsOf.get(rule) ?? []);
      const amounts = listed(own.map(({ value }) => this.inWords(value, target.variable.name)));
      const gives = target.adds ? `adds ${amounts} to ${label}` : `sets ${label} to ${amounts}`;
      const prepared = program.rules.get(rule) as PreparedRule;
      const rows = own.flatMap(({ applies, row }) => (applies === true && row) || []);
      const inRows = rows[0]
        ? `, by ${rows.length > 1 ? 'rows' : 'row'} ${briefList(rows.map(({ number }) => String(number)))} of ${rows[0].file}`
        : '';
      const lack = own.length === 0 && this.#whyNoRow(prepared, target);
      let [result, verdict]: [RuleResult, string] = lack
        ? ['not-met', `does not apply, because ${lack}`]
        : this.#verdict(prepared, own, gives + inRows, overriding);
      if (rule.kind === 'default' && result === 'applied' && !isCited.has(rule))
        [result, verdict] = ['open', `${gives} if no rule applies`];
      const isSettled = status === 'decided' || status === 'none';
      const isInDoubt = isSettled && (result === 'open' || result === 'failed');
      if (isInDoubt && isCited.has(rule))
        [result, verdict] = ['applied', `${gives}, as would any ${result} rule before it`];
      else if (isInDoubt) verdict += ', but could not change the answer';

      const explanation: RuleExplanation = {
        id: rule.id,
        label: ruleLabel(rule),
        result,
        sentence: `${lead}${subjectOf(rule)} ${verdict}.`,
        ...(forItem && { item: forItem }),
        ...(rows[0] && { sheet: { file: rows[0].file, rows: rows.map(({ number }) => number) } }),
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
      this.#addDetails(explanation, rule, name, own);
      const message = explanation.result === 'applied' ? messageOf(this.#run, rule, item) : undefined;
      if (message !== undefined) explanation.message = message;
    }
    return explained.map(({ explanation }) => explanation);
  }

  /** Whether all its rules are for the items of lists that are empty. */
  hasNoItemsFor({ target, item }: SettledValue): boolean {
    const { rulesFor, blocks } = this.#run.program.dependencies;
    const lists = new Set(rulesFor.get(target.variable.name)?.map((rule) => blocks.of(rule)?.itemList));
    return [...lists].every((list) => list && this.#run.itemsOf(list, item).length === 0);
  }

  #inBlockOf<Words>(rule: Rule, write: () => Words): Words {
    return this.#phrases.inside(this.#phrases.blocks.of(rule), write);
  }

  #wordsFor(rule: Rule): RuleWords {
    const { program } = this.#run;
    const write = (): RuleWords => ({
      conditions: rule.conditions.map((test) => this.#condition(test, rule)),
      sources: program.sourcesOf(rule),
      definitions: program.dependencies
        .calledBy(expressionsOf(rule))
        .map((formula) => this.#phrases.definition(formula)),
      calculations: new Map(),
    });
    return rule.block ? cached(this.#words, rule, () => this.#inBlockOf(rule, write)) : this.#inBlockOf(rule, write);
  }

  #addDetails(explanation: RuleExplanation, rule: Rule, name: string, claims: RuleClaim[]): void {
    const { conditions, sources, definitions, calculations } = this.#wordsFor(rule);
    const [lookup, sheet, row] = [lookupIn(rule), this.#run.program.tableOf(rule)?.sheet, claims[0]?.row];
    const ofRow = lookup && sheet && row && explanation.sheet ? conditionsOfRow(sheet, lookup.keys, row.index) : [];
    const leftOutAt = this.#leftOutAt(rule);
    const tests =
      leftOutAt >= 0
        ? conditions.slice(0, leftOutAt + 1)
        : conditions.concat(ofRow.map((test) => this.#inBlockOf(rule, () => this.#condition(test, rule))));
    explanation.conditions = allOf(tests);
    explanation.sources = sources.map((source) => ({ ...source }));
    if (leftOutAt >= 0) return;
    if (definitions.length > 0) explanation.definitions = [...definitions];
    if (lookup || isTooEarly(rule) || !claims.some(({ applies }) => !isGap(applies) || applies instanceof Unknown))
      return;
    const worked = rule.conclusions.find(({ variable, value }) => variable === name && constantOf(value) === undefined);
    if (!worked) return;
    const { sentence, seen } = cached(calculations, name, () =>
      this.#inBlockOf(rule, () => this.#calculation(worked, rule)),
    );
    explanation.calculation = { sentence, seen: seen() };
  }

  /** A `position` or a `before` makes sense only with the order of its block, and this item's keys. */
  #calculation(worked: Conclusion, rule: Rule) {
    const phrases = this.#phrases;
    const ordered = phrases.orderedBlocksIn(worked.value, rule);
    const orders = ordered.map((block) => ` Items are counted${phrases.filterAndOrder(block).replace(/^,/, '')}.`);
    return {
      sentence: `It is worked out as: ${phrases.concluded(worked)}.${orders.join('')}`,
      seen: this.#seenBy(
        worked.value,
        rule,
        ordered.flatMap(({ order = [] }) => order.map(({ key }) => key)),
      ),
    };
  }
}
