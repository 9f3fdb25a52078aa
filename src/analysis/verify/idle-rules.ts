import type { Item } from '../../engine/evaluation/items.ts';
import type { PreparedRule } from '../../engine/evaluation/prepared.ts';
import type { Run } from '../../engine/evaluation/run.ts';
import { ruleName } from '../../engine/explain/phrases.ts';
import { concludedBy, isTooEarly } from '../../kb/expressions.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Rule } from '../../kb/model.ts';
import { variablesTouchedBy, withDependencies } from '../encoding/dependents.ts';
import { Encoding } from '../encoding/encoding.ts';
import { isYes } from '../encoding/truth.ts';
import { pinned } from '../examples/pinned.ts';
import { citedIn, firedIn, firingsOf, hasFired, replay, valueKey, valuesKey } from '../examples/replay.ts';
import type { InconclusiveReason } from '../examples/search.ts';
import { forItem, ruleNames, someOf } from '../examples/words.ts';
import type { BandPoint } from '../flat/boxes.ts';
import type { FlatTable } from '../flat/flat-table.ts';
import { and, anyOf, FALSE, or, type Term } from '../solver/terms.ts';
import type { VerificationRun } from './verification-run.ts';

/** Facts that show it, a proof that there are none, or neither. The facts are built only if they are needed. */
type Evidence = (() => JsonObject) | 'never' | InconclusiveReason;

/** Examples are made plain for this many findings; each costs hundreds of runs of the engine. */
const MAX_PLAIN = 30;
const KEPT_PER_RULE = 3;

const variablesOf = (rule: Rule): string[] => concludedBy([rule]);

/** Whether a rule holds, or applies, for this item or else for the case. */
function passes(run: Run, rule: Rule, test: 'holds' | 'applies', item: Item | undefined): boolean {
  if (item) run.enter(item);
  return !item?.group.gap && run[test](run.program.rules.get(rule) as PreparedRule) === true;
}

function passesForSome(run: Run, rule: Rule, test: 'holds' | 'applies'): boolean {
  const list = run.program.dependencies.blocks.of(rule)?.itemList;
  return (list ? run.itemsOf(list) : [undefined]).some((item) => passes(run, rule, test, item));
}

/** Finds the rules that can never apply, and those whose removal would change no result. */
export class IdleRules {
  readonly #verification: VerificationRun;
  /** The outputs, and what an `ensure` reads. */
  readonly #results: Set<string>;
  readonly #needed: Set<string>;
  /** Facts on which each rule was seen to fire. One example serves many rules, and spares the solver as many questions. */
  readonly #firings = new Map<Rule, JsonObject[]>();
  #otherFacts: JsonObject[] = [];
  #shown = 0;

  constructor(verification: VerificationRun) {
    this.#verification = verification;
    const ensured = verification.program.dependencies.readBy(verification.ensures.map(({ body }) => body));
    this.#results = new Set([
      ...verification.outputs,
      ...[...ensured].filter((name) => verification.program.variables.has(name)),
    ]);
    this.#needed = withDependencies(verification.program, [...this.#results]);
  }

  async check(rule: Rule): Promise<void> {
    const verification = this.#verification;
    const [variable] = variablesOf(rule);
    if (variable === undefined || isTooEarly(rule)) return;
    const subject = { variable, rules: [rule.id], places: [rule.place] };
    const name = ruleName(rule);
    const applies = await this.#applies(rule);
    if (applies === 'never') {
      const message = `${name} can never apply: ${await this.#whyDead(rule)}.`;
      return verification.report('rules', { kind: 'dead-rule', ...subject, message });
    }
    if (typeof applies !== 'function')
      return verification.reportInconclusive('rules', subject, `${name} can ever apply`, applies);

    const touched =
      rule.firstMatch === undefined || this.#results.has(variable)
        ? variablesOf(rule)
        : [...variablesTouchedBy(verification.program, [rule])];
    if (!touched.some((each) => this.#needed.has(each))) {
      const labels = variablesOf(rule).map((each) => verification.labelOf(each));
      const { shown } = this.#example(rule, applies());
      const message = `${name} never matters: no output depends on ${someOf(labels, 'or')}.`;
      return verification.report('rules', { kind: 'redundant-rule', ...subject, ...shown, message });
    }
    // A `define` always matters, because whatever reads it needs it to be there.
    const matters = rule.kind === 'define' ? applies : await this.#matters(rule);
    if (typeof matters === 'object')
      return verification.reportInconclusive('rules', subject, `${name} ever changes a result`, matters);
    if (matters !== 'never') return;
    const { shown, reason } = this.#example(rule, applies());
    const message = `${name} never matters: for complete facts, every output is the same without it${reason}.`;
    verification.report('rules', { kind: 'redundant-rule', ...subject, ...shown, message });
  }

  #hasApplied(run: Run, rule: Rule): boolean {
    if (hasFired(run, rule)) return true;
    return rule.kind !== 'default' && run.program.overrides.involves(rule) && passesForSome(run, rule, 'applies');
  }

  /** A case in which the rule applies, and which rules would give the same value without it. */
  #example(rule: Rule, found: JsonObject): { shown: { facts?: JsonObject }; reason: string } {
    const verification = this.#verification;
    const shows = (run: Run) => this.#hasApplied(run, rule);
    if (!verification.holdsFor(found, shows)) return { shown: {}, reason: '' };
    const { facts, when = 'in the example' } =
      this.#shown++ < MAX_PLAIN ? verification.example(found, shows) : { facts: found, when: undefined };
    const [variable = ''] = variablesOf(rule);
    const [run, without] = [undefined, rule].map(
      (silenced) => replay(verification.program, facts, undefined, silenced) as Run,
    ) as [Run, Run];
    if (verification.program.variable(variable).adds) return { shown: { facts }, reason: '' };
    const [firing] = firingsOf(run, rule).filter(({ target }) => target.variable.name === variable);
    const { path, item, settlement } =
      firing ?? run.valuesOf(variable).find((each) => passes(run, rule, 'applies', each.item)) ?? {};
    const instead = without.valuesOf(variable).find((each) => each.path === path)?.settlement;
    const replacements = citedIn(instead);
    if (replacements.length === 0 || valueKey(settlement) !== valueKey(instead))
      return { shown: { facts }, reason: '' };
    const does = hasFired(run, rule)
      ? `the same comes from ${ruleNames(replacements)}`
      : `it gives way to ${ruleNames(replacements)}`;
    const reason = `, as long as the other rules stay. For example,${forItem(verification.kb, item)} ${when}, ${does}`;
    return { shown: { facts }, reason };
  }

  #tablesOf(rule: Rule): (FlatTable | undefined)[] {
    return variablesOf(rule).map((name) => (rule.kind === 'default' ? undefined : this.#verification.tableFor(name)));
  }

  /** Whether the point stands for facts, and those meet every `require`. */
  #isReal(table: FlatTable, point: BandPoint): boolean {
    const verification = this.#verification;
    return (
      table.testsOnlyInputs &&
      (!verification.kb.requirements || verification.accepts(verification.factsAt(table, point)))
    );
  }

  async #ask(claim: (encoding: Encoding) => Term, confirms: (facts: JsonObject) => boolean): Promise<Evidence> {
    const verification = this.#verification;
    const result = await verification.findSmallFirst(claim, { confirms });
    if (result.is !== 'found') return result.is === 'impossible' ? 'never' : result;
    const run = replay(verification.program, result.facts);
    for (const rule of run ? firedIn(run) : [])
      this.#firings.set(rule, [result.facts, ...(this.#firings.get(rule) ?? [])].slice(0, KEPT_PER_RULE));
    return () => result.facts;
  }

  async #applies(rule: Rule): Promise<Evidence> {
    const verification = this.#verification;
    const table = this.#tablesOf(rule).find((each) => each?.has(rule));
    const point = table?.applies(rule);
    if (point === 'never') return point;
    if (point && table && this.#isReal(table, point)) return () => verification.factsAt(table, point);
    const [seen] = this.#firings.get(rule) ?? [];
    if (seen) return () => seen;
    const claim = (encoding: Encoding) =>
      encoding.someClaim(rule, ({ applies, fires }) => (rule.kind === 'default' ? fires : isYes(applies)));
    return this.#ask(claim, (facts) => verification.holdsFor(facts, (run) => this.#hasApplied(run, rule)));
  }

  async #whyDead(rule: Rule): Promise<string> {
    const verification = this.#verification;
    const { kb, search, encoding } = verification;
    const unmet = `no facts meet ${kb.requirements ? 'both its conditions and every `require`' : 'its conditions'}`;
    if (rule.kind === 'default' && rule.conditions.length === 0) return 'the other rules leave no case to it';
    if (rule.kind !== 'default' && rule.firstMatch === undefined) return unmet;
    const table = this.#tablesOf(rule).find((each) => each?.testsOnlyInputs && !kb.requirements);
    const confirms = (facts: JsonObject) => verification.holdsFor(facts, (run) => passesForSome(run, rule, 'holds'));
    const isImpossible = table
      ? !table.canHold(rule)
      : (await search.find(() => encoding.holds(rule), { confirms })).is === 'impossible';
    if (isImpossible) return unmet;
    if (rule.kind === 'default') return 'the other rules leave no case to it';
    return 'nothing that meets its conditions gets past the earlier ones in its `first match`';
  }

  /** Taking part in a conflict counts as a difference: such a rule needs correcting, and is not harmless. */
  #makesDifference(rule: Rule, facts: JsonObject): boolean {
    const [run, without] = [undefined, rule].map((silenced) =>
      replay(this.#verification.program, facts, undefined, silenced),
    );
    if (!run || !without) return false;
    const isInConflict = (name: string) =>
      run
        .valuesOf(name)
        .some(({ settlement }) => settlement.status === 'conflict' && citedIn(settlement).includes(rule));
    return (
      variablesOf(rule).some((name) => this.#needed.has(name) && isInConflict(name)) ||
      [...this.#results].some((name) => valuesKey(run, name) !== valuesKey(without, name))
    );
  }

  #changeWithout(rule: Rule, encoding: Encoding): Term {
    const without = encoding.without(rule);
    return anyOf([...this.#results].map((name) => encoding.differsFrom(without, name)));
  }

  /**
   * Given a point where a row matters to its own table, finds facts on which that changes a result too. The values of
   * the untested facts usually suit other rows as well, so they are kept and tried first.
   */
  async #reachesAResult(rule: Rule, table: FlatTable, point: BandPoint): Promise<JsonObject | undefined> {
    const { search, context, program } = this.#verification;
    const confirms = (facts: JsonObject) => this.#makesDifference(rule, facts);
    const plain = this.#verification.factsAt(table, point);
    const known = [...this.#otherFacts.map((others) => table.factsAt(point, others)), plain].find(confirms);
    if (known) return known;
    const space = pinned(search.space, plain, table.tested, context.spellings);
    const result = await search
      .within(space)
      .find(() => this.#changeWithout(rule, new Encoding(program, space.inputs, context.spellings)), { confirms });
    if (result.is !== 'found') return undefined;
    this.#otherFacts = [result.facts, ...this.#otherFacts].slice(0, KEPT_PER_RULE);
    return result.facts;
  }

  async #matters(rule: Rule): Promise<Evidence> {
    const verification = this.#verification;
    const { program } = verification;
    const names = variablesOf(rule);
    const tables = this.#tablesOf(rule);
    const points = tables.map((table) => table?.matters(rule));
    for (const [at, point] of points.entries()) {
      const table = tables[at];
      if (!table || !point || point === 'never' || !this.#isReal(table, point)) continue;
      const facts = () => verification.factsAt(table, point);
      if (this.#results.has(names[at] as string)) return facts;
      const shown = await this.#reachesAResult(rule, table, point);
      if (shown) return () => shown;
    }
    if (points.every((point) => point === 'never') && variablesTouchedBy(program, [rule]).size === names.length)
      return 'never';
    const seen = this.#firings.get(rule)?.find((facts) => this.#makesDifference(rule, facts));
    if (seen) return () => seen;

    const claim = (encoding: Encoding) => {
      const isInConflict = encoding.someClaim(rule, ({ definite }, { conflict }, name) =>
        this.#needed.has(name) ? and(definite, conflict) : FALSE,
      );
      return or(this.#changeWithout(rule, encoding), isInConflict);
    };
    return this.#ask(claim, (facts) => this.#makesDifference(rule, facts));
  }
}
