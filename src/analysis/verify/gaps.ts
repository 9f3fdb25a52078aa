import type { Run, SettledValue } from '../../engine/evaluation/run.ts';
import { scopeOf } from '../../engine/evaluation/scope.ts';
import type { Blocks } from '../../kb/blocks.ts';
import { limitsIn } from '../../kb/comparisons.ts';
import { isOperation } from '../../kb/expressions.ts';
import type { JsonObject } from '../../kb/json.ts';
import { type Truth, truthOf } from '../../kb/logic.ts';
import type { Expression, Rule } from '../../kb/model.ts';
import { uniqueBy } from '../../util/collections.ts';
import type { RuleFormulas } from '../encoding/rule-formulas.ts';
import type { Settled } from '../encoding/settle.ts';
import { isNo, isYes } from '../encoding/truth.ts';
import { type Claim, forSome, type ValueExample, type ValueTest } from '../examples/kb-analysis.ts';
import { citedIn, replay } from '../examples/replay.ts';
import { ruleNames } from '../examples/words.ts';
import { type FaultGroup, fieldsFor, groupsWithGap, sentenceAbout } from '../groups/faults.ts';
import type { Trait } from '../groups/trait.ts';
import { allOf, and, anyOf, not, type Term } from '../solver/terms.ts';
import { pathOf, type VerificationRun } from './verification-run.ts';

const MAX_EXAMPLES = 5;

/** Whether the rules only ever conclude `true`. Having no value is then the usual way to say no, and is not a gap. */
export const onlyRaisesFlag = (rules: readonly Rule[], name: string): boolean =>
  rules.length > 0 &&
  rules.every(({ conclusions }) =>
    conclusions.every(({ variable, value }) => variable !== name || (value.kind === 'boolean' && value.value)),
  );

/** Both ends of a range count by themselves, so that a gap below it and one above it are two. */
const testsIn = (test: Expression): Expression[] => (isOperation(test, 'between') ? limitsIn(test) : [test]);

/** One condition of a rule. */
interface RuleTest {
  rule: Rule;
  test: Expression;
}

function outcomeOf({ rule, test }: RuleTest, { item }: SettledValue, run: Run): Truth {
  run.enter(item);
  return truthOf(run.program.evaluator.shown(test, scopeOf(rule))(run.slots));
}

/**
 * The tests that are in the `where` of every block with one of these rules. An item that fails one is meant to have no
 * value. One that falls between two blocks is not.
 */
function sharedFilters(rules: readonly Rule[], blocks: Blocks): RuleTest[] {
  const keyOf = ({ rule, test }: RuleTest) => {
    const items = blocks.of(rule)?.chain.map(({ item }) => item) ?? [];
    return JSON.stringify(test, (key, part) =>
      key === 'at' ? undefined : part?.kind === 'local' && items.includes(part.name) ? items.indexOf(part.name) : part,
    );
  };
  const [first = [], ...others] = uniqueBy(rules, ({ block }) => block).map((rule) =>
    blocks.filtersOn(rule).map((test) => ({ rule, test })),
  );
  return first.filter((filter) => others.every((theirs) => theirs.map(keyOf).includes(keyOf(filter))));
}

/** The gaps of one output that have been listed. A gap is identified by the first false condition of each rule. */
class SeenGaps {
  readonly examples: ValueExample[] = [];
  readonly #verification: VerificationRun;
  readonly #variable: string;
  readonly #reasons: RuleTest[][] = [];

  constructor(verification: VerificationRun, variable: string) {
    this.#verification = verification;
    this.#variable = variable;
  }

  has(value: SettledValue, run: Run): boolean {
    return this.#reasons.some((reasons) => reasons.every((reason) => outcomeOf(reason, value, run) !== true));
  }

  add(facts: JsonObject, shows: ValueTest): boolean {
    const verification = this.#verification;
    // Simplifying the facts must not move them into a gap that is already listed.
    const showsNew: ValueTest = (value, run) => shows(value, run) && !this.has(value, run);
    if (!verification.holdsFor(facts, forSome(this.#variable, showsNew))) return false;
    const example = verification.exampleOf(this.#variable, facts, showsNew, shows);
    const run = replay(verification.program, example.decisive) as Run;
    const value = run.valuesOf(this.#variable).find(({ path }) => path === example.value.path) as SettledValue;
    const reasons = verification.rulesFor(this.#variable).flatMap((rule) => {
      const tests = rule.conditions.flatMap(testsIn).map((test) => ({ rule, test }));
      return tests.find((test) => outcomeOf(test, value, run) === false) ?? [];
    });
    this.examples.push(example);
    this.#reasons.push(reasons);
    return true;
  }

  isElsewhere(rules: RuleFormulas): Term {
    const fails = ({ rule, test }: RuleTest) => isNo(rules.test(rule, [test]));
    return not(anyOf(this.#reasons.map((reasons) => allOf(reasons.map(fails)))));
  }
}

/**
 * Whether it is a gap for a variable to have no value. With `declaresOutputs` false, an optional type was only
 * inferred: a rule may then conclude none, but some rule must still apply.
 */
export function needsValue(verification: VerificationRun, variable: string, declaresOutputs: boolean): boolean {
  const { adds, fallback, variable: field } = verification.program.variable(variable);
  if (adds || !verification.outputs.includes(variable)) return false;
  if (onlyRaisesFlag(verification.rulesFor(variable), variable)) return false;
  return !field.type.optional || !(declaresOutputs || fallback);
}

/** Looks for complete facts that leave an output without a value. */
export async function checkGaps(verification: VerificationRun, variable: string): Promise<void> {
  const { encoding, program, trials } = verification;
  const { fallback, variable: field } = program.variable(variable);
  const table = verification.tableFor(variable);
  const holes = table?.holes(MAX_EXAMPLES);
  if (holes?.length === 0) encoding.addLemmas(variable, { alwaysApply: true });
  if (holes?.length === 0 && table?.givesOnlyValues) return;
  const rules = verification.rulesFor(variable);
  const mayConcludeNone = !!field.type.optional;
  const filters = sharedFilters(rules, program.dependencies.blocks);
  const shows: ValueTest = (value, run) => {
    const { status, cited } = value.settlement;
    if (status !== 'none' || (mayConcludeNone && cited.length > 0)) return false;
    return filters.every((filter) => outcomeOf(filter, value, run) === true);
  };
  const label = verification.labelOf(variable);
  const seen = new SeenGaps(verification, variable);
  const { examples } = seen;
  for (const facts of table && !fallback ? (holes ?? []).map((point) => verification.factsAt(table, point)) : []) {
    // Simplifying may move an example to another gap, so the same facts are tried until their own gap is listed.
    while (examples.length < MAX_EXAMPLES && seen.add(facts, shows));
  }
  const isGap = ({ value, noRuleApplies }: Settled, formulas: RuleFormulas) =>
    and(
      not(value.gap),
      mayConcludeNone ? noRuleApplies : value.none,
      allOf(filters.map(({ rule, test }) => isYes(formulas.test(rule, [test])))),
    );
  const claim: Claim = (own) =>
    own.someValue(variable, (settled, formulas) => and(isGap(settled, formulas), seen.isElsewhere(formulas)));
  for (let isOpen = examples.length === 0; isOpen && examples.length < MAX_EXAMPLES; ) {
    const tried = trials.showing(forSome(variable, (value, run) => shows(value, run) && !seen.has(value, run)));
    if (tried && seen.add(tried, shows)) continue;
    const result = await verification.findFault(claim, forSome(variable, shows));
    if (result.is === 'inconclusive' && examples.length === 0) verification.reportInconclusive(result);
    isOpen = result.is === 'found' && seen.add(result.facts, shows);
  }

  if (examples.length === 0) return;
  const gap: Trait = {
    isIn: ([value], run) => shows(value as SettledValue, run),
    term: ([settled], formulas) => isGap(settled as Settled, formulas),
  };
  const groups = await groupsWithGap(verification, variable, gap, examples);
  const [first] = groups as [FaultGroup];
  const cited = citedIn(first.example.value.settlement);
  const message =
    cited.length > 0
      ? sentenceAbout(first, `${label} has no value`, `: ${ruleNames(cited)} comes to none`)
      : sentenceAbout(first, `No rule gives ${label} a value`);
  verification.report({
    kind: 'gap',
    ...verification.subjectFor(variable),
    ...(cited.length > 0 && { rules: cited.map(({ id }) => id), places: cited.map(({ place }) => place) }),
    ...pathOf(first.example.value),
    facts: first.example.facts,
    message,
    ...fieldsFor(groups),
  });
}
