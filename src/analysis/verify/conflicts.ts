import type { Run } from '../../engine/evaluation/run.ts';
import { valueInWords } from '../../engine/explain/phrases.ts';
import type { JsonObject } from '../../kb/json.ts';
import { equal as areEqual } from '../../kb/logic.ts';
import type { Rule } from '../../kb/model.ts';
import { equal } from '../encoding/equality.ts';
import { choose } from '../encoding/symbolic.ts';
import { isNo } from '../encoding/truth.ts';
import type { RunTest } from '../examples/kb-analysis.ts';
import { citedIn } from '../examples/replay.ts';
import { ruleName, someOf } from '../examples/words.ts';
import type { FlatTable } from '../flat/flat-table.ts';
import { allOf, and, anyOf, eq, lt, not, number, type Term, variable as unknown } from '../solver/terms.ts';
import type { VerificationRun } from './verification-run.ts';

const MOST_LISTED = 20;

/** Finds the conflicts over one variable, until every pair of rules that can disagree has been listed. */
class Conflicts {
  readonly #verification: VerificationRun;
  readonly #variable: string;
  readonly #seen = new Map<Rule, Set<Rule>>();
  #count = 0;

  constructor(verification: VerificationRun, variable: string) {
    this.#verification = verification;
    this.#variable = variable;
  }

  #pairsIn(run: Run): [Rule, Rule][] {
    const { status, cited } = run.settlementOf(this.#variable);
    if (status !== 'conflict') return [];
    return cited.flatMap((a, at) =>
      cited
        .slice(at + 1)
        .flatMap((b) => (areEqual(a.value, b.value) === true ? [] : [[a.rule, b.rule] as [Rule, Rule]])),
    );
  }

  #isNew = ([a, b]: [Rule, Rule]): boolean => !this.#seen.get(a)?.has(b);

  #showsNew: RunTest = (run) => this.#pairsIn(run).some(this.#isNew);

  /** False once the list is full. */
  #report(found: JsonObject): boolean {
    const [verification, variable] = [this.#verification, this.#variable];
    if (this.#count++ === MOST_LISTED) {
      verification.notes.push(
        `Only the first ${MOST_LISTED} conflicts over ${verification.labelOf(variable)} are listed.`,
      );
      return false;
    }
    const { facts, run, when } = verification.example(found, this.#showsNew);
    for (const [a, b] of this.#pairsIn(run)) this.#seen.set(a, (this.#seen.get(a) ?? new Set<Rule>()).add(b));
    const settlement = run.settlementOf(variable);
    const rules = citedIn(settlement);
    const says = someOf(settlement.cited.map(({ rule, value }) => `${ruleName(rule)} gives ${valueInWords(value)}`));
    const message = `The rules disagree about ${verification.labelOf(variable)} ${when}: ${says}.`;
    const [ids, places] = [rules.map(({ id }) => id), rules.map(({ place }) => place)];
    verification.report('conflicts', { kind: 'conflict', variable, rules: ids, facts, message, places });
    return true;
  }

  /** False if the solver must take over. */
  #byIntervals(table: FlatTable): boolean {
    for (const { rules, point } of table.overlaps()) {
      if (!this.#isNew(rules)) continue;
      const facts = this.#verification.factsAt(table, point);
      const showsPair: RunTest = (run) => this.#pairsIn(run).some(([a, b]) => a === rules[0] && b === rules[1]);
      if (!this.#verification.holdsFor(facts, showsPair)) return false;
      if (!this.#report(facts)) break;
    }
    return true;
  }

  /**
   * A claim that two rules not yet listed disagree. The solver picks them by number, so the claim grows with the number
   * of rules and not with its square.
   */
  #anotherPair(): Term {
    const { claims, conflict } = this.#verification.encoding.settled(this.#variable);
    if (this.#count === 0) return conflict;
    const [first, second] = [unknown('Int'), unknown('Int')];
    const picked = (pick: Term) =>
      claims.map(({ definite: firm, value }, at) => ({ when: and(eq(pick, number(at)), firm), value }));
    const [a, b] = [picked(first), picked(second)];
    const isAmong = (pick: Term, rules: ReadonlySet<Rule>) =>
      anyOf(claims.flatMap(({ rule }, at) => (rules.has(rule) ? eq(pick, number(at)) : [])));
    const seen = [...this.#seen].map(([rule, rivals]) => and(isAmong(first, new Set([rule])), isAmong(second, rivals)));
    const bothApply = [a, b].map((alternatives) => anyOf(alternatives.map(({ when }) => when)));
    return allOf([lt(first, second), ...bothApply, isNo(equal(choose(a), choose(b))), not(anyOf(seen))]);
  }

  /** Whether it is proved that there are none. */
  async check(): Promise<boolean> {
    const [verification, variable] = [this.#verification, this.#variable];
    const table = verification.tableFor(variable);
    if (table && this.#byIntervals(table)) return this.#count === 0;
    for (;;) {
      const result = await verification.findToShow(() => this.#anotherPair(), this.#showsNew);
      if (result.is === 'impossible') return this.#count === 0;
      if (result.is === 'inconclusive') {
        const question = `${this.#count > 0 ? 'other' : 'the'} rules for ${verification.labelOf(variable)} can disagree`;
        verification.reportInconclusive('conflicts', verification.subjectFor(variable), question, result);
      }
      if (result.is === 'inconclusive' || !this.#report(result.facts)) return false;
    }
  }
}

export async function checkConflicts(verification: VerificationRun, variable: string): Promise<void> {
  if (await new Conflicts(verification, variable).check())
    verification.encoding.addLemmas(variable, { neverDisagree: true });
}
