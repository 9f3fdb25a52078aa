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

/** The conflicts over one variable, listed until every two rules that can disagree have been seen to. */
class Conflicts {
  readonly #inquiry: VerificationRun;
  readonly #variable: string;
  readonly #seen = new Map<Rule, Set<Rule>>();
  #count = 0;

  constructor(inquiry: VerificationRun, variable: string) {
    this.#inquiry = inquiry;
    this.#variable = variable;
  }

  #pairsIn: (run: Parameters<RunTest>[0]) => [Rule, Rule][] = (run) => {
    const { status, cited } = run.settlementOf(this.#variable);
    if (status !== 'conflict') return [];
    return cited.flatMap((a, at) =>
      cited
        .slice(at + 1)
        .flatMap((b) => (areEqual(a.value, b.value) === true ? [] : [[a.rule, b.rule] as [Rule, Rule]])),
    );
  };

  #isNew = ([a, b]: [Rule, Rule]): boolean => !this.#seen.get(a)?.has(b);

  #showsNew: RunTest = (run) => this.#pairsIn(run).some(this.#isNew);

  /** False once the list is full. */
  #report(found: JsonObject): boolean {
    const [inquiry, variable] = [this.#inquiry, this.#variable];
    if (this.#count++ === MOST_LISTED) {
      inquiry.notes.push(`Only the first ${MOST_LISTED} conflicts over ${inquiry.labelOf(variable)} are listed.`);
      return false;
    }
    const { facts, run, when } = inquiry.example(found, this.#showsNew);
    for (const [a, b] of this.#pairsIn(run)) this.#seen.set(a, (this.#seen.get(a) ?? new Set<Rule>()).add(b));
    const settlement = run.settlementOf(variable);
    const rules = citedIn(settlement);
    const says = someOf(settlement.cited.map(({ rule, value }) => `${ruleName(rule)} gives ${valueInWords(value)}`));
    const message = `The rules disagree about ${inquiry.labelOf(variable)} ${when}: ${says}.`;
    const places = rules.map(({ place }) => place);
    inquiry.report('conflicts', {
      kind: 'conflict',
      variable,
      rules: rules.map(({ id }) => id),
      facts,
      message,
      places,
    });
    return true;
  }

  /** False if the solver must take over. */
  #byIntervals(table: FlatTable): boolean {
    for (const { rules, point } of table.overlaps()) {
      if (!this.#isNew(rules)) continue;
      const facts = this.#inquiry.factsAt(table, point);
      const showsPair: RunTest = (run) => this.#pairsIn(run).some(([a, b]) => a === rules[0] && b === rules[1]);
      if (!this.#inquiry.holdsFor(facts, showsPair)) return false;
      if (!this.#report(facts)) break;
    }
    return true;
  }

  /** Lets the solver pick two rules by number, which keeps the question as small as the table rather than its square. */
  #anotherPair(): Term {
    const { claims, conflict } = this.#inquiry.encoding.settled(this.#variable);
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
    const [inquiry, variable] = [this.#inquiry, this.#variable];
    const table = inquiry.tableFor(variable);
    if (table && this.#byIntervals(table)) return this.#count === 0;
    for (;;) {
      const sought = await inquiry.findToShow(() => this.#anotherPair(), this.#showsNew);
      if (sought.is === 'impossible') return this.#count === 0;
      if (sought.is === 'doubt') {
        const question = `${this.#count > 0 ? 'other' : 'the'} rules for ${inquiry.labelOf(variable)} can disagree`;
        inquiry.reportInconclusive('conflicts', inquiry.subjectFor(variable), question, sought);
      }
      if (sought.is === 'doubt' || !this.#report(sought.facts)) return false;
    }
  }
}

export async function checkConflicts(inquiry: VerificationRun, variable: string): Promise<void> {
  if (await new Conflicts(inquiry, variable).check()) inquiry.encoding.addLemmas(variable, { neverDisagree: true });
}
