import type { Item } from '../../engine/evaluation/items.ts';
import type { PreparedRule } from '../../engine/evaluation/prepared.ts';
import type { Run } from '../../engine/evaluation/run.ts';
import { ruleName } from '../../engine/explain/phrases.ts';
import { concludedBy } from '../../kb/expressions.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Rule } from '../../kb/model.ts';
import type { Encoding } from '../encoding/encoding.ts';
import { isYes } from '../encoding/truth.ts';
import { citedIn, firingsOf, hasFired, replay, valueKey } from '../examples/replay.ts';
import type { InconclusiveReason } from '../examples/search.ts';
import { forItem, ruleNames, someOf } from '../examples/words.ts';
import { guessFor } from './guesses.ts';
import { RuleEffects } from './rule-effects.ts';
import type { VerificationRun } from './verification-run.ts';

/** Facts that show it, a proof that there are none, or neither. The facts are built only if they are needed. */
type Evidence = (() => JsonObject) | 'never' | InconclusiveReason;

/** Examples are made plain for this many findings; each costs hundreds of runs of the engine. */
const MAX_PLAIN = 30;
/** The first cases may have empty lists, so a guess is tried on several. */
const GUESSES = 4;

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
  readonly #effects: RuleEffects;
  #shown = 0;

  constructor(verification: VerificationRun) {
    this.#verification = verification;
    this.#effects = new RuleEffects(verification);
  }

  async check(rule: Rule, variable: string): Promise<void> {
    const verification = this.#verification;
    const subject = { variable, rules: [rule.id], places: [rule.place] };
    const name = ruleName(rule);
    const applies = await this.#applies(rule);
    if (applies === 'never') {
      const message = `${name} can never apply: ${await this.#whyDead(rule)}.`;
      return verification.report({ kind: 'dead-rule', ...subject, message });
    }
    if (typeof applies !== 'function') return verification.reportInconclusive(applies, `${name} can ever apply`);

    if (!this.#effects.isNeeded(rule)) {
      const labels = variablesOf(rule).map((each) => verification.labelOf(each));
      const { shown } = this.#example(rule, applies());
      const message = `${name} never matters: no output depends on ${someOf(labels, 'or')}.`;
      return verification.report({ kind: 'redundant-rule', ...subject, ...shown, message });
    }
    // A `define` always matters, because whatever reads it needs it to be there.
    const matters = rule.kind === 'define' || (await this.#effects.matters(rule, applies));
    if (typeof matters === 'object') return verification.reportInconclusive(matters);
    if (matters) return;
    const { shown, reason } = this.#example(rule, applies());
    const message = `${name} never matters: for complete facts, every output is the same without it${reason}.`;
    verification.report({ kind: 'redundant-rule', ...subject, ...shown, message });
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

  async #applies(rule: Rule): Promise<Evidence> {
    const verification = this.#verification;
    const table = verification.tablesOf(rule).find((each) => each?.has(rule));
    const point = table?.applies(rule);
    if (point === 'never') return point;
    if (point && table && verification.isReal(table, point)) return () => verification.factsAt(table, point);
    const [seen] = verification.trials.firing(rule);
    if (seen) return () => seen.facts;
    const claim = (encoding: Encoding) =>
      encoding.someClaim(rule, ({ applies, fires }) => (rule.kind === 'default' ? fires : isYes(applies)));
    const confirms = (facts: JsonObject) => verification.holdsFor(facts, (run) => this.#hasApplied(run, rule));
    for (const { facts } of verification.trials.all.slice(0, GUESSES)) {
      const guess = guessFor(verification.program, rule, facts);
      if (verification.trials.add(guess, (run) => hasFired(run, rule))) return () => guess;
    }
    const result = await verification.findSmallFirst(claim, { confirms });
    if (result.is !== 'found') return result.is === 'impossible' ? 'never' : result;
    verification.trials.add(result.facts);
    return () => result.facts;
  }

  async #whyDead(rule: Rule): Promise<string> {
    const verification = this.#verification;
    const { kb, search, encoding } = verification;
    const unmet = `no facts meet ${kb.requirements ? 'both its conditions and every `require`' : 'its conditions'}`;
    if (rule.kind === 'default' && rule.conditions.length === 0) return 'the other rules leave no case to it';
    if (rule.kind !== 'default' && rule.firstMatch === undefined) return unmet;
    const table = verification.tablesOf(rule).find((each) => each?.testsOnlyInputs && !kb.requirements);
    const confirms = (facts: JsonObject) => verification.holdsFor(facts, (run) => passesForSome(run, rule, 'holds'));
    const isImpossible = table
      ? !table.canHold(rule)
      : (await search.find(() => encoding.holds(rule), { confirms })).is === 'impossible';
    if (isImpossible) return unmet;
    if (rule.kind === 'default') return 'the other rules leave no case to it';
    return 'nothing that meets its conditions gets past the earlier ones in its `first match`';
  }
}
