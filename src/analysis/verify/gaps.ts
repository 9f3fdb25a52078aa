import type { Evaluate } from '../../engine/evaluation/evaluator.ts';
import { scopeOf } from '../../engine/evaluation/prepared.ts';
import type { Run } from '../../engine/evaluation/run.ts';
import { limitsIn } from '../../kb/comparisons.ts';
import { isOperation } from '../../kb/expressions.ts';
import type { JsonObject } from '../../kb/json.ts';
import { truthOf } from '../../kb/logic.ts';
import type { Expression, Rule } from '../../kb/model.ts';
import { isNo } from '../encoding/truth.ts';
import type { Example, RunTest } from '../examples/kb-analysis.ts';
import { citedIn, replay } from '../examples/replay.ts';
import { ruleNames } from '../examples/words.ts';
import { allOf, and, anyOf, not, type Term } from '../solver/terms.ts';
import type { VerificationRun } from './verification-run.ts';

const MOST_EXAMPLES = 5;

export const onlyRaisesFlag = (rules: readonly Rule[], name: string): boolean =>
  rules.length > 0 &&
  rules.every(({ conclusions }) =>
    conclusions.every(({ variable, value }) => variable !== name || (value.kind === 'boolean' && value.value)),
  );

/** Both ends of a range count by themselves, so that a gap below it and one above it are two. */
const testsIn = (test: Expression): Expression[] => (isOperation(test, 'between') ? limitsIn(test) : [test]);

/** The gaps of one output that have been listed. One is known by the first condition of each rule that is false in it. */
class SeenGaps {
  readonly examples: Example[] = [];
  readonly #inquiry: VerificationRun;
  readonly #variable: string;
  readonly #reasons: { test: Expression; evaluate: Evaluate }[][] = [];

  constructor(inquiry: VerificationRun, variable: string) {
    this.#inquiry = inquiry;
    this.#variable = variable;
  }

  has({ slots }: Run): boolean {
    return this.#reasons.some((reasons) => reasons.every(({ evaluate }) => truthOf(evaluate(slots)) !== true));
  }

  add(facts: JsonObject, shows: RunTest): boolean {
    const inquiry = this.#inquiry;
    // Plainer facts must not slide into a gap that is already listed.
    const showsNew: RunTest = (run) => shows(run) && !this.has(run);
    if (!inquiry.holdsFor(facts, showsNew)) return false;
    const example = inquiry.example(facts, showsNew, shows);
    const { slots } = replay(inquiry.program, example.decisive) as Run;
    const reasons = inquiry.rulesFor(this.#variable).flatMap((rule) => {
      for (const test of rule.conditions.flatMap(testsIn)) {
        const evaluate = inquiry.program.evaluator.prepare(test, scopeOf(rule));
        if (truthOf(evaluate(slots)) === false) return { test, evaluate };
      }
      return [];
    });
    this.examples.push(example);
    this.#reasons.push(reasons);
    return true;
  }

  get elsewhere(): Term {
    const { encoding } = this.#inquiry;
    return not(anyOf(this.#reasons.map((reasons) => allOf(reasons.map(({ test }) => isNo(encoding.test(test)))))));
  }
}

/**
 * Looks for complete facts that leave an output without a value. With `declaresOutputs` false, an optional type was
 * only inferred: a rule may then conclude none, but some rule must still apply.
 */
export async function checkGaps(inquiry: VerificationRun, variable: string, declaresOutputs: boolean): Promise<void> {
  const { encoding, program } = inquiry;
  const { adds, fallback, variable: field } = program.variable(variable);
  if (adds) return;
  const table = inquiry.tableFor(variable);
  const holes = table?.holes(MOST_EXAMPLES);
  if (holes?.length === 0) encoding.addLemmas(variable, { alwaysApply: true });
  if (holes?.length === 0 && table?.givesOnlyValues) return;
  const rules = inquiry.rulesFor(variable);
  const mayConcludeNone = !!field.type.optional;
  if (!inquiry.outputs.includes(variable) || onlyRaisesFlag(rules, variable)) return;
  if (mayConcludeNone && (declaresOutputs || fallback)) return;

  const shows: RunTest = (run) => {
    const { status, cited } = run.settlementOf(variable);
    return status === 'none' && (!mayConcludeNone || cited.length === 0);
  };
  const seen = new SeenGaps(inquiry, variable);
  const { examples } = seen;
  for (const facts of table && !fallback ? (holes ?? []).map((point) => inquiry.factsAt(table, point)) : []) {
    // Made plainer, an example may move to another gap, and leave its own still to be listed.
    while (examples.length < MOST_EXAMPLES && seen.add(facts, shows));
  }
  const claim = () => {
    const { value: held, noRuleApplies: nobody } = encoding.settled(variable);
    return and(not(held.gap), mayConcludeNone ? nobody : held.none, seen.elsewhere);
  };
  for (let isOpen = examples.length === 0; isOpen && examples.length < MOST_EXAMPLES; ) {
    const sought = await inquiry.findToShow(claim, shows);
    if (sought.is === 'doubt' && examples.length === 0) {
      inquiry.reportInconclusive(
        'gaps',
        inquiry.subjectFor(variable),
        `${inquiry.labelOf(variable)} always gets a value`,
        sought,
      );
    }
    isOpen = sought.is === 'found' && seen.add(sought.facts, shows);
  }

  const [first, ...rest] = examples;
  if (!first) return;
  const cited = citedIn(first.run.settlementOf(variable));
  const label = inquiry.labelOf(variable);
  const message =
    cited.length > 0
      ? `${label} has no value ${first.when}: ${ruleNames(cited)} comes to none.`
      : `No rule gives ${label} a value ${first.when}.`;
  inquiry.report('gaps', {
    kind: 'gap',
    ...inquiry.subjectFor(variable),
    ...(cited.length > 0 && { rules: cited.map(({ id }) => id), places: cited.map(({ place }) => place) }),
    facts: first.facts,
    message,
    ...(rest.length > 0 && { others: rest.map(({ facts, when }) => ({ facts, when })) }),
  });
}
