import type { Case } from '../../cases/case.ts';
import { branchInWords, type Coverage, untakenIn } from '../../cases/coverage.ts';
import { CaseRunner } from '../../cases/runner.ts';
import type { Run } from '../../engine/evaluation/run.ts';
import { valueOfFact } from '../../engine/facts/facts.ts';
import { isTooEarly } from '../../kb/expressions.ts';
import { entry, type JsonObject } from '../../kb/json.ts';
import type { CompiledKb, Rule } from '../../kb/model.ts';
import { printValue } from '../../kb/print.ts';
import { labelOf } from '../../kb/text.ts';
import { groupBy } from '../../util/collections.ts';
import { ticked } from '../../util/wording.ts';
import { type AnalysisContext, type AnalysisOptions, withAnalysisContext } from '../examples/context.ts';
import { firedIn, hasFired, replay } from '../examples/replay.ts';
import { datedLabel } from '../examples/rule-labels.ts';
import { withBudget } from '../limits.ts';
import { and } from '../solver/terms.ts';
import { OUT_OF_TIME, type Settled, settleSlips, sortedOut } from '../strength/settle.ts';
import { factsOf, type MadeGuard, SlipAnalysis } from '../strength/slip-analysis.ts';
import type { Slip } from '../strength/slips.ts';
import { isTypical, madeTypical } from '../strength/typical-facts.ts';
import { caseNamer, type Purpose } from './case-names.ts';
import type { Generated, GeneratedCase } from './generated.ts';

/** The rest of the time is kept for dropping needless cases, and for rules that no case fires. */
const SHARE_FOR_SLIPS = 0.85;

function tidied({ kb, simplifier, typical }: SlipAnalysis, facts: JsonObject, shows: (facts: JsonObject) => boolean) {
  const usual = madeTypical(kb.inputs, facts, typical, shows);
  return simplifier.simplify(
    usual,
    (tried) => (shows(tried) ? 0 : undefined),
    (steps) => !isTypical(usual, steps, typical),
  );
}

/** The cases that are left once each is dropped whose slips the others notice too. Each comes with the slips that it is there for. */
function fewest({ guards, context }: SlipAnalysis, settled: ReadonlyMap<Slip, Settled>) {
  const duties = groupBy(settled.keys(), (slip) => settled.get(slip)?.guard);
  let kept = [...duties.keys()].filter((guard) => !!guard);
  for (const guard of kept) {
    if (context.solver.isOutOfTime) break;
    const others = kept.filter((other) => other !== guard);
    const heirs = new Map<Slip, MadeGuard | undefined>();
    const isNeedless = duties
      .get(guard)
      ?.every((slip) => heirs.set(slip, guards.firstToNotice(slip, others)).get(slip));
    if (!isNeedless) continue;
    for (const [slip, heir] of heirs) duties.get(heir)?.push(slip);
    kept = others;
  }
  return new Map<Case, Purpose[]>(kept.map((guard) => [guard.testCase, [guard.slip, ...(duties.get(guard) ?? [])]]));
}

/** Facts on which a rule fires and every expected variable has an answer, or why there are none. */
async function factsFiring(analysis: SlipAnalysis, rule: Rule): Promise<JsonObject | string> {
  if (analysis.context.solver.isOutOfTime) return OUT_OF_TIME.reason;
  const fires = (run: Run) => hasFired(run, rule) && analysis.isSound(run);
  const confirms = (facts: JsonObject) => analysis.holdsFor(facts, fires);
  const plain = analysis.factsInRow(rule).find(confirms);
  if (plain) return plain;
  const found = await analysis.findShortFirst((encoding) => and(encoding.fires(rule), analysis.soundnessIn(encoding)), {
    confirms,
    isShown: true,
  });
  if (found.is === 'impossible') return 'it never fires, or only where the rules end in a conflict or a failure';
  return found.is === 'found' ? tidied(analysis, found.facts, confirms) : found.reason;
}

/** A case for each rule that has not fired, since its slips change nothing or it was not sampled. `idle` says why others have none. */
async function casesFiring(analysis: SlipAnalysis, { rules }: Coverage) {
  const cases = new Map<Case, Purpose[]>();
  const { kb, program, context } = analysis;
  const idle = new Set(rules.flatMap(({ id, fired }) => (fired > 0 ? [] : id)));
  const reasons = new Map<string, string>();
  // A short sheet is one rule to Coverage, and a rule for each row here.
  const ids = new Set(rules.map(({ id }) => id));
  const idOf = ({ id, table = id }: Rule) => (ids.has(id) ? id : table);
  for (const [at, rule] of kb.rules.entries()) {
    if (rule.conclusions.length === 0 || isTooEarly(rule) || !idle.has(idOf(rule))) continue;
    const label = datedLabel(program, rule);
    context.reportProgress(`Making a case for “${label}”`, at, kb.rules.length);
    const facts = await factsFiring(analysis, rule);
    if (typeof facts === 'string') reasons.set(idOf(rule), `No case fires “${label}”: ${facts}.`);
    else {
      cases.set(analysis.caseFor(facts) as Case, [{ statement: { label, rule } }]);
      for (const fired of firedIn(replay(program, facts) as Run)) idle.delete(idOf(fired));
    }
  }
  return { cases, idle: [...reasons].flatMap(([id, reason]) => (idle.has(id) ? reason : [])) };
}

/** Finds the failing case with the same facts, which is to be mended or accepted, and not contradicted by a new one. */
function twinFinder({ inputs }: CompiledKb, failing: readonly Case[]): (testCase: Case) => Case | undefined {
  const keyOf = (each: Case) =>
    inputs.map(({ name, type }) => printValue(valueOfFact(type, entry(factsOf(each), name)))).join('\n');
  const byFacts = new Map(failing.map((each) => [keyOf(each), each]));
  return (each) => (byFacts.size > 0 ? byFacts.get(keyOf(each)) : undefined);
}

/** Undefined if a new case notices the slip. */
function whyLeft(result: Settled | undefined, twinOf: (testCase: Case) => Case | undefined): string | undefined {
  if (result?.is !== 'found') return (result?.is === 'inconclusive' ? result : OUT_OF_TIME).reason;
  if (!result.guard) return 'that changes a result only where the rules end in a conflict or a failure';
  const twin = twinOf(result.guard.testCase);
  return twin && `the case for that is “${twin.name}”, which fails`;
}

async function generateIn(
  context: AnalysisContext,
  kb: CompiledKb,
  existing: readonly Case[],
  budget: number,
): Promise<Generated> {
  const { solver, today } = context;
  const analysis = new SlipAnalysis(kb, existing, { today }, context);
  const tidy = (facts: JsonObject, slip: Slip) => {
    const shows = (tried: JsonObject) => analysis.shows(tried, slip);
    return analysis.inCorner(tidied(analysis, facts, shows), slip);
  };
  const { noticers, failing, settled } = await solver.limitedTo(budget * SHARE_FOR_SLIPS, async () => {
    const noticing = analysis.noticedByCases();
    const missed = analysis.slips.inOrder.filter((slip) => !noticing.noticers.has(slip));
    return { ...noticing, settled: await settleSlips(analysis, missed, budget, tidy) };
  });
  const forSlips = fewest(analysis, settled);
  const runner = new CaseRunner(kb, { today, coverage: true });
  const coverageWith = (more: Iterable<Case>) => {
    for (const each of more) runner.run(each, '');
    return runner.coverage() as Coverage;
  };
  const soFar = coverageWith([...existing, ...forSlips.keys()]);
  // Measuring and naming a case take about twice as long as making it.
  const firing = await solver.limitedTo(solver.secondsLeft / 3, () => casesFiring(analysis, soFar));
  const { fired, branches, functions } = coverageWith(firing.cases.keys());

  const twinOf = twinFinder(kb, failing);
  const nameOf = caseNamer(analysis, new Set(existing.map(({ name }) => name)));
  const cases = [...forSlips, ...firing.cases].flatMap(([each, purposes]): GeneratedCase | [] => {
    const { line: _, problems: __, ...content } = each;
    return twinOf(each) ? [] : { ...content, name: nameOf(each, purposes), generated: true };
  });
  const { counting } = sortedOut(analysis.slips.all, settled);
  const left = counting.flatMap((slip) => {
    const reason = !noticers.has(slip) && whyLeft(settled.get(slip), twinOf);
    return reason ? { ...slip, reason } : [];
  });
  const uncovered = [
    ...firing.idle,
    ...left.map(({ lead, instead, reason }) => `No case would fail if ${lead} ${instead}: ${reason}.`),
    ...functions.flatMap((each) =>
      untakenIn(each).map((branch) => `No case takes ${branchInWords(branch, ticked)} in “${labelOf(each)}”.`),
    ),
  ];
  const isLate = uncovered.some((line) => line.endsWith(`${OUT_OF_TIME.reason}.`));
  const sidesOf = (slips: Slip[]) => new Set(slips.flatMap(({ side }) => side ?? [])).size;
  return {
    cases,
    slips: { covered: counting.length - left.length, total: counting.length },
    rules: fired,
    branches,
    sides: { covered: sidesOf(counting) - sidesOf(left), total: sidesOf(counting) },
    uncovered: [
      ...(isLate ? ['The time ran out. Generate again to go on.'] : []),
      ...analysis.slips.notes,
      ...uncovered,
    ],
  };
}

/** New cases that notice each slip that the `existing` ones miss, and fire each rule that they do not. They expect what the engine gives. */
export function generate(kb: CompiledKb, existing: readonly Case[], options: AnalysisOptions): Promise<Generated> {
  const { budget, seconds } = withBudget(options);
  return withAnalysisContext({ ...options, seconds }, (context) =>
    context.solver.limitedTo(budget, () => generateIn(context, kb, existing, budget)),
  );
}
