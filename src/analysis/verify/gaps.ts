import type { Run } from '../../engine/evaluation/run.ts';
import type { Evaluate } from '../../engine/evaluation/scope.ts';
import { scopeOf } from '../../engine/evaluation/scope.ts';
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

const MAX_EXAMPLES = 5;

/** Whether the rules only ever conclude `true`. Having no value is then the usual way to say no, and is not a gap. */
export const onlyRaisesFlag = (rules: readonly Rule[], name: string): boolean =>
  rules.length > 0 &&
  rules.every(({ conclusions }) =>
    conclusions.every(({ variable, value }) => variable !== name || (value.kind === 'boolean' && value.value)),
  );

/** Both ends of a range count by themselves, so that a gap below it and one above it are two. */
const testsIn = (test: Expression): Expression[] => (isOperation(test, 'between') ? limitsIn(test) : [test]);

/** The gaps of one output that have been listed. A gap is identified by the first false condition of each rule. */
class SeenGaps {
  readonly examples: Example[] = [];
  readonly #verification: VerificationRun;
  readonly #variable: string;
  readonly #reasons: { test: Expression; evaluate: Evaluate }[][] = [];

  constructor(verification: VerificationRun, variable: string) {
    this.#verification = verification;
    this.#variable = variable;
  }

  has({ slots }: Run): boolean {
    return this.#reasons.some((reasons) => reasons.every(({ evaluate }) => truthOf(evaluate(slots)) !== true));
  }

  add(facts: JsonObject, shows: RunTest): boolean {
    const verification = this.#verification;
    // Simplifying the facts must not move them into a gap that is already listed.
    const showsNew: RunTest = (run) => shows(run) && !this.has(run);
    if (!verification.holdsFor(facts, showsNew)) return false;
    const example = verification.example(facts, showsNew, shows);
    const { slots } = replay(verification.program, example.decisive) as Run;
    const reasons = verification.rulesFor(this.#variable).flatMap((rule) => {
      for (const test of rule.conditions.flatMap(testsIn)) {
        const evaluate = verification.program.evaluator.prepare(test, scopeOf(rule));
        if (truthOf(evaluate(slots)) === false) return { test, evaluate };
      }
      return [];
    });
    this.examples.push(example);
    this.#reasons.push(reasons);
    return true;
  }

  get elsewhere(): Term {
    const { encoding } = this.#verification;
    return not(anyOf(this.#reasons.map((reasons) => allOf(reasons.map(({ test }) => isNo(encoding.test(test)))))));
  }
}

/**
 * Looks for complete facts that leave an output without a value. With `declaresOutputs` false, an optional type was
 * only inferred: a rule may then conclude none, but some rule must still apply.
 */
export async function checkGaps(
  verification: VerificationRun,
  variable: string,
  declaresOutputs: boolean,
): Promise<void> {
  const { encoding, program } = verification;
  const { adds, fallback, variable: field } = program.variable(variable);
  if (adds) return;
  const table = verification.tableFor(variable);
  const holes = table?.holes(MAX_EXAMPLES);
  if (holes?.length === 0) encoding.addLemmas(variable, { alwaysApply: true });
  if (holes?.length === 0 && table?.givesOnlyValues) return;
  const rules = verification.rulesFor(variable);
  const mayConcludeNone = !!field.type.optional;
  if (!verification.outputs.includes(variable) || onlyRaisesFlag(rules, variable)) return;
  if (mayConcludeNone && (declaresOutputs || fallback)) return;

  const shows: RunTest = (run) => {
    const { status, cited } = run.settlementOf(variable);
    return status === 'none' && (!mayConcludeNone || cited.length === 0);
  };
  const label = verification.labelOf(variable);
  const seen = new SeenGaps(verification, variable);
  const { examples } = seen;
  for (const facts of table && !fallback ? (holes ?? []).map((point) => verification.factsAt(table, point)) : []) {
    // Simplifying may move an example to another gap, so the same facts are tried until their own gap is listed.
    while (examples.length < MAX_EXAMPLES && seen.add(facts, shows));
  }
  const claim = () => {
    const { value, noRuleApplies } = encoding.settled(variable);
    return and(not(value.gap), mayConcludeNone ? noRuleApplies : value.none, seen.elsewhere);
  };
  for (let isOpen = examples.length === 0; isOpen && examples.length < MAX_EXAMPLES; ) {
    const result = await verification.findToShow(claim, shows);
    if (result.is === 'inconclusive' && examples.length === 0) {
      verification.reportInconclusive(
        'gaps',
        verification.subjectFor(variable),
        `${label} always gets a value`,
        result,
      );
    }
    isOpen = result.is === 'found' && seen.add(result.facts, shows);
  }

  const [first, ...rest] = examples;
  if (!first) return;
  const cited = citedIn(first.run.settlementOf(variable));
  const message =
    cited.length > 0
      ? `${label} has no value ${first.when}: ${ruleNames(cited)} comes to none.`
      : `No rule gives ${label} a value ${first.when}.`;
  verification.report('gaps', {
    kind: 'gap',
    ...verification.subjectFor(variable),
    ...(cited.length > 0 && { rules: cited.map(({ id }) => id), places: cited.map(({ place }) => place) }),
    facts: first.facts,
    message,
    ...(rest.length > 0 && { others: rest.map(({ facts, when }) => ({ facts, when })) }),
  });
}
