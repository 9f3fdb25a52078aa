import type { Run } from '../../engine/evaluation/run.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Rule } from '../../kb/model.ts';
import { variablesTouchedBy, withDependencies } from '../encoding/dependents.ts';
import { Encoding } from '../encoding/encoding.ts';
import { differs } from '../encoding/equality.ts';
import { isYes } from '../encoding/truth.ts';
import { pinned } from '../examples/pinned.ts';
import { answerOf, citedIn, firedIn, hasFired, replay } from '../examples/replay.ts';
import type { InconclusiveReason } from '../examples/search.ts';
import { ruleName, ruleNames, someOf } from '../examples/words.ts';
import type { Point } from '../flat/boxes.ts';
import type { FlatTable } from '../flat/flat-table.ts';
import { and, anyOf, or, type Term } from '../solver/terms.ts';
import type { VerificationRun } from './verification-run.ts';

/** Facts that show it, a proof that there are none, or neither. A table's own points need no facts unless they are shown. */
type Evidence = (() => JsonObject) | 'never' | InconclusiveReason;

/** Examples are made plain for this many findings; each costs hundreds of runs of the engine. */
const MOST_PLAIN = 30;
const KEPT_PER_RULE = 3;

const variablesOf = ({ conclusions }: Rule): string[] => [...new Set(conclusions.map(({ variable }) => variable))];

/** Finds the rules that can never apply, and those without which nothing would come out otherwise. */
export class IdleRules {
  readonly #inquiry: VerificationRun;
  /** The outputs, and what an `ensure` reads. */
  readonly #results: Set<string>;
  readonly #needed: Set<string>;
  /** Facts on which each rule was seen to fire. One example serves many rules, and spares the solver as many questions. */
  readonly #firings = new Map<Rule, JsonObject[]>();
  #backdrops: JsonObject[] = [];
  #shown = 0;

  constructor(inquiry: VerificationRun) {
    this.#inquiry = inquiry;
    const ensured = inquiry.program.dependencies.readBy(inquiry.ensures.map(({ body }) => body));
    this.#results = new Set([
      ...inquiry.outputs,
      ...[...ensured].filter((name) => inquiry.program.variables.has(name)),
    ]);
    this.#needed = withDependencies(inquiry.program, [...this.#results]);
  }

  async check(rule: Rule): Promise<void> {
    const inquiry = this.#inquiry;
    const [variable] = variablesOf(rule);
    if (variable === undefined) return;
    const subject = { variable, rules: [rule.id], places: [rule.place] };
    const name = ruleName(rule);
    const applies = await this.#applies(rule);
    if (applies === 'never') {
      return inquiry.report('rules', {
        kind: 'dead-rule',
        ...subject,
        message: `${name} can never apply: ${await this.#whyDead(rule)}.`,
      });
    }
    if (typeof applies !== 'function')
      return inquiry.reportInconclusive('rules', subject, `${name} can ever apply`, applies);

    const touched =
      rule.firstMatch === undefined || this.#results.has(variable)
        ? variablesOf(rule)
        : [...variablesTouchedBy(inquiry.program, [rule])];
    if (!touched.some((each) => this.#needed.has(each))) {
      const labels = someOf(
        variablesOf(rule).map((each) => inquiry.labelOf(each)),
        'or',
      );
      return inquiry.report('rules', {
        kind: 'redundant-rule',
        ...subject,
        ...this.#example(rule, applies()).shown,
        message: `${name} never matters: no output depends on ${labels}.`,
      });
    }
    // Whatever reads a `define` needs it to be there.
    const matters = rule.kind === 'define' ? applies : await this.#matters(rule);
    if (typeof matters === 'object')
      return inquiry.reportInconclusive('rules', subject, `${name} ever changes a result`, matters);
    if (matters !== 'never') return;
    const { shown, reason } = this.#example(rule, applies());
    const message = `${name} never matters: for complete facts, every output is the same without it${reason}.`;
    inquiry.report('rules', { kind: 'redundant-rule', ...subject, ...shown, message });
  }

  #hasApplied(run: Run, rule: Rule): boolean {
    const prepared = run.program.rules.get(rule);
    return (
      hasFired(run, rule) ||
      (rule.kind !== 'default' && run.program.overrides.involves(rule) && !!prepared && run.applies(prepared) === true)
    );
  }

  /** A case in which it applies, and what stands in for it there. */
  #example(rule: Rule, found: JsonObject): { shown: { facts?: JsonObject }; reason: string } {
    const inquiry = this.#inquiry;
    const shows = (run: Run) => this.#hasApplied(run, rule);
    if (!inquiry.holdsFor(found, shows)) return { shown: {}, reason: '' };
    const { facts, when = 'in the example' } =
      this.#shown++ < MOST_PLAIN ? inquiry.example(found, shows) : { facts: found, when: undefined };
    const [variable = ''] = variablesOf(rule);
    const [run, without] = [undefined, rule].map(
      (silenced) => replay(inquiry.program, facts, undefined, silenced) as Run,
    ) as [Run, Run];
    const heirs = citedIn(without.settlementOf(variable));
    const isAlike = answerOf(run.settlementOf(variable)) === answerOf(without.settlementOf(variable));
    if (heirs.length === 0 || !isAlike || inquiry.program.variable(variable).adds)
      return { shown: { facts }, reason: '' };
    const does = hasFired(run, rule)
      ? `the same comes from ${ruleNames(heirs)}`
      : `it gives way to ${ruleNames(heirs)}`;
    return { shown: { facts }, reason: `, as long as the other rules stay. For example, ${when}, ${does}` };
  }

  #tablesOf(rule: Rule): (FlatTable | undefined)[] {
    return variablesOf(rule).map((name) => (rule.kind === 'default' ? undefined : this.#inquiry.tableFor(name)));
  }

  async #ask(claim: () => Term, confirms: (facts: JsonObject) => boolean): Promise<Evidence> {
    const inquiry = this.#inquiry;
    const sought = await inquiry.find(claim, confirms);
    if (sought.is !== 'found') return sought.is === 'impossible' ? 'never' : sought;
    const run = replay(inquiry.program, sought.facts);
    for (const rule of run ? firedIn(run) : [])
      this.#firings.set(rule, [sought.facts, ...(this.#firings.get(rule) ?? [])].slice(0, KEPT_PER_RULE));
    return () => sought.facts;
  }

  async #applies(rule: Rule): Promise<Evidence> {
    const inquiry = this.#inquiry;
    const table = this.#tablesOf(rule).find((each) => each?.has(rule));
    const point = table?.applies(rule);
    if (point === 'never') return point;
    if (point && table?.isOfFacts) return () => inquiry.factsAt(table, point);
    const [seen] = this.#firings.get(rule) ?? [];
    if (seen) return () => seen;
    const claim = () =>
      anyOf(
        inquiry.encoding.claimsOf(rule).map(({ applies, fires }) => (rule.kind === 'default' ? fires : isYes(applies))),
      );
    return this.#ask(claim, (facts) => inquiry.holdsFor(facts, (run) => this.#hasApplied(run, rule)));
  }

  async #whyDead(rule: Rule): Promise<string> {
    const inquiry = this.#inquiry;
    if (rule.kind === 'default') return 'the other rules leave no case to it';
    if (rule.firstMatch === undefined) return 'no facts meet its conditions';
    const table = this.#tablesOf(rule).find((each) => each?.isOfFacts);
    const holds = (run: Run) => run.holds(run.program.rules.get(rule) as Parameters<Run['holds']>[0]) === true;
    const sought = table
      ? undefined
      : await inquiry.find(
          () => isYes(inquiry.encoding.holds(rule)),
          (facts) => inquiry.holdsFor(facts, holds),
        );
    if (table ? !table.canHold(rule) : sought?.is === 'impossible') return 'no facts meet its conditions';
    return 'nothing that meets its conditions gets past the earlier ones in its `first match`';
  }

  /** Taking part in a conflict counts: such a rule is to be mended, not called harmless. */
  #makesDifference(rule: Rule, facts: JsonObject): boolean {
    const [run, without] = [undefined, rule].map((silenced) =>
      replay(this.#inquiry.program, facts, undefined, silenced),
    );
    if (!run || !without) return false;
    const isInConflict = (name: string) =>
      run.settlementOf(name).status === 'conflict' && citedIn(run.settlementOf(name)).includes(rule);
    return (
      variablesOf(rule).some((name) => this.#needed.has(name) && isInConflict(name)) ||
      [...this.#results].some((name) => answerOf(run.settlementOf(name)) !== answerOf(without.settlementOf(name)))
    );
  }

  #changeWithout(rule: Rule, encoding: Encoding): Term {
    const without = encoding.without(rule);
    return anyOf([...this.#results].map((name) => differs(encoding.settled(name).value, without.settled(name).value)));
  }

  /** Given where a row matters to its own table, facts on which that comes through. The other facts mostly suit every row. */
  async #reachesAResult(rule: Rule, table: FlatTable, point: Point): Promise<JsonObject | undefined> {
    const { search, context: bench, program } = this.#inquiry;
    const confirms = (facts: JsonObject) => this.#makesDifference(rule, facts);
    const plain = this.#inquiry.factsAt(table, point);
    const known = [...this.#backdrops.map((others) => table.factsAt(point, others)), plain].find(confirms);
    if (known) return known;
    const space = pinned(search.space, plain, table.tested, bench.spellings);
    const sought = await search
      .within(space)
      .find(() => this.#changeWithout(rule, new Encoding(program, space.inputs, bench.spellings)), { confirms });
    if (sought.is !== 'found') return undefined;
    this.#backdrops = [sought.facts, ...this.#backdrops].slice(0, KEPT_PER_RULE);
    return sought.facts;
  }

  async #matters(rule: Rule): Promise<Evidence> {
    const inquiry = this.#inquiry;
    const { encoding, program } = inquiry;
    const names = variablesOf(rule);
    const tables = this.#tablesOf(rule);
    const points = tables.map((table) => table?.matters(rule));
    for (const [at, point] of points.entries()) {
      const table = tables[at];
      if (!table?.isOfFacts || !point || point === 'never') continue;
      const facts = () => inquiry.factsAt(table, point);
      if (this.#results.has(names[at] as string)) return facts;
      const shown = await this.#reachesAResult(rule, table, point);
      if (shown) return () => shown;
    }
    if (points.every((point) => point === 'never') && variablesTouchedBy(program, [rule]).size === names.length)
      return 'never';
    const seen = this.#firings.get(rule)?.find((facts) => this.#makesDifference(rule, facts));
    if (seen) return () => seen;

    const claim = () => {
      const conflicts = names
        .filter((name) => this.#needed.has(name))
        .flatMap((name) => {
          const { claims, conflict } = encoding.settled(name);
          return claims.filter((each) => each.rule === rule).map(({ definite: firm }) => and(firm, conflict));
        });
      return or(this.#changeWithout(rule, encoding), anyOf(conflicts));
    };
    return this.#ask(claim, (facts) => this.#makesDifference(rule, facts));
  }
}
